- case: a flow asks how a queue stands
  actions:
    - send: '{{ queueOpen("support") }}, {{ len(queueOnline("support")) }}: {{ join(queueOnline("support"), " and ") }}, {{ queueWaiting("support") }}'
  say: [hi, ~ unnoticed 12h, hi]
- case: a computed name that is no queue's is an error which does not repeat it
  actions:
    - send: "{{ queueWaiting(input.text) }}"
  say: [support, my secret]
- case: the queue and the priority are computed once
  start: human
  blocks:
    human: {type: humanAttendance, queue: "{{ lower(input.text) }}", priority: len(input.text) / 2, next: bye}
    bye: {actions: [{send: "{{ input.outcome }} {{ input.tags }}"}]}
  say: [Sales, anybody there?, '~ returned {"outcome": "resolved", "tags": ["refund"]}']
- case: a priority is bounded, null is none, and text is an error
  start: human
  blocks:
    human: {type: humanAttendance, priority: 'input.text == "1" ? 5000 : input.text == "2" ? contact.fields.rank : input.text'}
  say: ["1", "~ returned {}", "2", "~ returned {}", "3"]
- case: the queues that are written out must exist
  start: a
  variables: {cpf: ""}
  sensitive: [cpf]
  blocks:
    a: {type: humanAttendance, queue: support, priority: 5, outputConditions: [{when: queueOpen("sales") && queueOpen(input.text), next: b}]}
    b: {type: humanAttendance, queue: "q-{{ cpf }}"}
- case: faults in a handoff
  start: a
  blocks:
    a: {type: humanAttendance, queue: "{{ nothing }}", priority: '"high"'}
    b: {type: agent, agent: helper, priority: 1}
    c: {priority: 1}
- case: after a take-over a question waits its whole time again, and the session does not expire
  expiry: 1h
  actions: [{send: "Which size?"}]
  input: {timeout: 10m, onTimeout: nudge}
  blocks:
    nudge: {actions: [{send: "Still there?"}], input: {}}
  say: [hi, ~ unnoticed 2h, '~ returned {"from": "humanAttendance"}', ~ after 10m]
- case: after a take-over a wait ends when it was to
  actions: [{wait: 1h}, {send: It is time.}]
  say: [hi, ~ unnoticed 20m, '~ returned {"from": "humanAttendance"}', ~ after 40m]
