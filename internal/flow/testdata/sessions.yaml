- case: an outside event, by its key alone
  start: pay
  variables: {paid: null}
  blocks:
    pay: {event: {key: "pix-{{ contact.id }}", save: paid, reply: Still waiting}, next: done}
    done: {actions: [{send: "{{ input.type }} {{ input.data.amount }}"}]}
  say: [hi, "~ event other {}", "~ returned {}", paid?, '~ event pix-1 {"amount": 8}', hi, ~ after 7d]
- case: expiry counts from the last message, and is checked on the next
  expiry: 1h
  variables: {n: 0}
  actions: [{set: {n: n + 1}}]
  say: [a, ~ after 50m, b, ~ after 50m, ~ unnoticed 10m, c, ~ after 1h]
- case: the earlier of timeout and expiry fires, and expiry only once
  expiry: {after: 1h, next: bye}
  actions: [{send: Hi}]
  input: {timeout: 40m, onTimeout: a}
  blocks: {bye: {actions: [{send: Bye}], input: {}}}
  say: [hi, ~ after 40m, ~ after 20m, ~ timer]
- case: commands, and what wins over them
  start: menu
  commands:
    - {keywords: [Menu, "#"], next: menu}
    - {when: input.type == "audio", next: name}
  blocks:
    menu: {actions: [{send: {text: Pick, buttons: [Menu]}}], input: {}, next: age}
    age: {input: {type: number}}
    name: {input: {ignoreCommands: true}}
  say: [hi, menu, " MENÚ! ", x, "#", '~ input {"type": "audio"}', menu]
- case: global actions run on each message, and may call a tool during a wait
  variables: {n: 0, got: ""}
  globalActions: [{set: {n: n + 1}}, {when: n > 1, tool: {name: log}}]
  actions: [{wait: 1m}, {send: {text: Pick, buttons: [A]}}]
  input: {type: choice, save: got}
  say: [hi, hurry, "~ result {}", ~ after 1m, "1", "~ result {}"]
- case: a session keeps its version until it is moved
  variables: {n: 0, gone: 0}
  actions: [{set: {n: n + 1, gone: 1}}]
  others:
    second: {start: b, variables: {n: 0}, blocks: {b: {actions: [{send: "new {{ n }}"}], input: {}}}}
  say: [hi, ~ publish main second, again, "~ jump {}", ~ describe, '~ jump {"flow": "second", "variables": {"n": 7, "unknown": 1}}', '~ jump {"block": "nowhere"}']
- case: a subflow has its own variables and version, and its caller's commands
  start: call
  variables: {x: 1}
  commands: [{keywords: [quit], when: x > 0, next: show}]
  blocks:
    call: {subflow: {flow: ask, with: {x: x + 10}, save: {x: x}}, next: show}
    show: {actions: [{send: "{{ x }}"}], input: {}, next: call}
  others:
    ask: {start: q, variables: {x: 0}, blocks: {q: {input: {}, leavingActions: [{set: {x: x * 2}}]}}}
    newer: {start: r, variables: {x: 0}, blocks: {r: {input: {}}}}
  say: [hi, ~ publish ask newer, ok, again, ~ describe, quit]
- case: a jump leaves the callers behind
  start: call
  blocks:
    call: {subflow: middle, next: never}
    never: {}
  others:
    middle: {start: a, blocks: {a: {jump: {flow: last, block: b, with: {v: input.text}}}}}
    last: {start: a, variables: {v: ""}, blocks: {a: {}, b: {actions: [{send: "{{ v }}"}]}}}
  say: [hi]
- case: variables that cannot be set do not take the conversation from a person
  start: human
  variables: {note: null}
  onError: sorry
  blocks:
    human: {type: humanAttendance, next: back}
    back: {actions: [{send: Back}]}
    sorry: {actions: [{send: Sorry}]}
  say: [hi, ~ set-too-much note, '~ returned {}']
