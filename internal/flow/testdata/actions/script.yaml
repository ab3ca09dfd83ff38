- case: it sees only what it is given, and the turn's clock
  variables: {out: null, hidden: 1}
  actions:
    - script:
        with: {words: 'split(input.text, " ")'}
        source: "return {count: words.length, hidden: typeof hidden, year: new Date().getFullYear(), fair: Math.random() < 1}"
        save: out
  say: [a b c]
- case: what is made from a sensitive value is sensitive
  variables: {cpf: "52998224725", end: ""}
  sensitive: [cpf]
  actions: [{script: {with: {cpf: cpf}, source: return cpf.slice(-2), save: end}}]
  say: [go]
- case: one that throws or never ends takes its branch
  actions:
    - script: {with: {said: input.text}, source: "while (said == 'spin') {} throw new Error(said)", onError: oops}
  blocks:
    oops: {actions: [{send: "{{ error.message contains input.text }}"}]}
  say: [private, spin]
- case: faults
  actions: [{script: {source: ""}}, {script: {source: return 1, save: x}}]
