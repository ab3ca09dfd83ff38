- case: the nearest branch, out through the callers
  start: call
  onError: flow
  blocks:
    call: {subflow: inner, onError: block}
    block: {actions: [{send: "from {{ error.block }}"}, {send: "{{ 1 / 0 }}"}]}
    flow: {actions: [{send: "from {{ error.block }}, on {{ input.text }}"}]}
  others:
    inner: {start: deep, onError: handler, blocks: {deep: {jump: missing}, handler: {subflow: missing}}}
  say: [hi]
- case: a runaway loop sends nothing of its own
  start: a
  onError: sorry
  blocks:
    a: {actions: [{send: again}, {recordEvent: e}], next: a}
    sorry: {actions: [{send: Sorry}]}
  say: [go]
- case: error branches are bounded
  start: a
  blocks:
    a: {actions: [{send: "{{ 1 / 0 }}"}], onError: a}
  say: [go]
- case: a second runaway is frozen
  start: a
  blocks:
    a: {next: a, onError: a}
  say: [go]
- case: subflows are bounded
  start: a
  blocks:
    a: {subflow: main}
  say: [go]
- case: a frozen session waits for a jump or a return
  expiry: 1h
  variables: {d: 0}
  actions: [{send: "{{ 6 / d }}"}]
  say: [go, hello, ~ timer, '~ set {"d": 2}', ~ describe, "~ jump {}", '~ set {"d": 0}', again, "~ returned {}"]
