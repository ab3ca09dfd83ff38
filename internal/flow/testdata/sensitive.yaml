- case: the answer, and all that is made from it
  start: ask
  variables: {cpf: "", copy: "", plain: ""}
  sensitive: [cpf]
  blocks:
    ask: {input: {type: cpf, save: cpf, retry: "Not {{ input.text }}"}, next: confirm}
    confirm:
      actions:
        - set: {copy: "cpf[0:3]", plain: contact.name}
        - send: {text: "{{ plain }}: {{ copy }}?", buttons: ["{{ cpf }}", Other]}
      input: {type: choice}
      next: clear
    clear: {actions: [{set: {copy: '"clean"'}}]}
  say: [hi, "529", "52998224725", ~ describe, what, "2"]
- case: a message that set copies
  variables: {pin: ""}
  sensitive: [pin]
  actions: [{set: {pin: input.text}}, {send: "{{ input.text }}"}]
  say: ["1234"]
- case: into a subflow and back, and in options from a list
  start: call
  variables: {cards: ["4111", "5222"], chosen: ""}
  sensitive: [cards]
  blocks:
    call: {subflow: {flow: pick, with: {all: cards}, save: {chosen: one}}}
  others:
    pick:
      start: a
      variables: {all: [], one: ""}
      blocks: {a: {actions: [{send: {text: Which?, options: {from: all}}}], input: {save: one}}}
  say: [hi, ~ tap 5222]
