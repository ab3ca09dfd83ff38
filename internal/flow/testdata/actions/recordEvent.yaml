- case: a name alone, or with properties, and masked where sensitive
  variables: {cpf: "52998224725"}
  sensitive: [cpf]
  actions:
    - recordEvent: opened
    - recordEvent: {name: "said-{{ input.text }}-{{ cpf }}", properties: {length: len(input.text), who: cpf, fixed: [1]}}
  say: [hi]
- case: a blank name
  actions: [{recordEvent: "{{ input.choice }}"}]
  say: [hi]
