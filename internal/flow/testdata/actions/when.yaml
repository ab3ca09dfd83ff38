- case: an action runs only if its condition is true
  actions:
    - {when: input.text == "a", send: A}
    - {when: false, send: never}
    - send: always
  say: [a, b]
- case: a condition that fails
  actions: [{when: int(input.text) > 1, send: A}]
  say: [word]
- case: faults
  actions: [{when: input.text, send: A}, {when: true}]
