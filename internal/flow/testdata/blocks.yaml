- case: the first message opens the session, and a block with no way out ends it
  start: ask
  variables: {opening: ""}
  blocks:
    ask:
      actions: [{set: {opening: input.text}}, {send: Your name?}]
      input: {}
      next: bye
    bye:
      actions: [{send: "{{ opening }}, {{ input.text }}"}]
  say: [Hello, Bia, Again]
- case: the first true condition wins, then next
  start: wait
  blocks:
    wait:
      input: {}
      outputConditions:
        - {when: input.text contains "a", next: a}
        - {when: input.text contains "b", next: b}
      next: other
    a: {actions: [{send: A}], next: wait}
    b: {actions: [{send: B}], next: wait}
    other: {actions: [{send: Neither}], next: wait}
  say: [a, ba, b, c]
- case: a block without input is left at once
  start: loop
  variables: {i: 0}
  blocks:
    loop:
      actions: [{set: {i: i + 1}}, {send: "{{ i }}"}]
      outputConditions: [{when: i < 3, next: loop}]
  say: [go]
- case: a last block with input ends the session on the next message
  start: a
  blocks:
    a: {actions: [{send: Hi}], input: {}}
  say: [one, two, three]
- case: a loop with no wait
  start: a
  blocks:
    a: {actions: [{send: again}], next: a}
  say: [go]
- case: a condition that turns out not to be true or false
  start: a
  variables: {flag: 1}
  blocks:
    a: {outputConditions: [{when: flag, next: a}]}
  say: [go]
- case: leaving actions run after the answer and before the conditions
  start: a
  variables: {n: 0}
  blocks:
    a:
      input: {}
      leavingActions: [{set: {n: len(input.text)}}]
      outputConditions: [{when: n > 3, next: "{{ input.text }}-menu"}]
      next: a
    sales-menu: {actions: [{send: Sales}], next: a}
  say: [hi, "no", sales, private]
- case: handoffs are left on the matching return, and do not expire
  start: ai
  expiry: 1h
  blocks:
    ai: {type: agent, agent: helper, outputConditions: [{when: input.outcome == "escalate", next: human}]}
    human: {type: humanAttendance, queue: support, next: bye}
    bye: {actions: [{send: "{{ input.type }} {{ input.tags }} {{ input.values.score }}"}]}
  say:
    - help
    - '~ returned {"from": "agent", "outcome": "escalate"}'
    - '~ returned {"from": "agent"}'
    - ~ unnoticed 2h
    - still there?
    - ~ timer
    - ~ describe
    - '~ returned {"from": "humanAttendance", "tags": ["solved"], "values": {"score": 5}}'
- case: people who took over from an agent end its block
  start: ai
  blocks:
    ai: {type: agent, agent: helper, next: bye}
    bye: {actions: [{send: "{{ input.by }} {{ input.outcome }}"}]}
  say:
    - help
    - '~ returned {"from": "humanAttendance", "outcome": "solved"}'
- case: faults in a flow's settings and a block's shape
  start: a
  locale: tlh
  timezone: Mars/Olympus
  sensitive: [cpf]
  expiry: soon
  commands: [{next: a}, {keywords: [" "], next: a}]
  globalActions: [{wait: 1s}, {send: {text: x, buttons: [y]}}]
  blocks:
    a: {input: {}, event: {key: k}, next: a, jump: other}
    b: {type: robot}
    c: {queue: support}
    d: {split: [{weight: 0, next: a}]}
    e: {subflow: {save: {x: y}}}
- case: every fault is reported
  start: nowhere
  variables: {input: 1, my-name: 2, in: 3, endereço: fine}
  blocks:
    a:
      outputConditions:
        - {when: input.text, next: gone}
        - {}
      next: lost
    ai: {type: agent}
- case: an empty definition
