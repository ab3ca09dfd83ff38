- case: the actions go on later, with the same input, and a message meanwhile is answered
  variables: {n: 0}
  actions: [{send: Soon}, {wait: 5m}, {send: "You said {{ input.text }}"}]
  say: [one, ~ after 1m, two, '~ set {"n": 1}', ~ after 4m, ~ timer]
- case: until a time, which may have passed
  actions: [{wait: {until: input.text, reply: Not yet}}, {send: Now}]
  say: [2027-03-01, 2027-03-10 09:00, hello, ~ timer, 2030-01-01]
- case: a message or a command ends the wait
  commands: [{keywords: [stop], next: stopped}]
  actions:
    - send: {text: Reminder set, buttons: [Cancel]}
    - wait: {for: 2d, onMessage: wrote}
  blocks:
    wrote: {actions: [{send: "{{ input.text }}/{{ input.choice }}"}], next: a}
    stopped: {}
  say: [go, hello, ~ tap-oldest Cancel, ~ tap Cancel, Stop]
- case: options sent before a wait are on offer after it
  variables: {got: ""}
  actions: [{send: {text: Pick, buttons: [A, B]}}, {wait: 1s}]
  input: {type: choice, save: got}
  say: [go, ~ after 1s, ~ tap B]
- case: faults
  actions: [{wait: {}}, {wait: "5"}, {wait: -1m}, {wait: 367d}, {wait: {for: 1s, reply: x, onMessage: a}}]
