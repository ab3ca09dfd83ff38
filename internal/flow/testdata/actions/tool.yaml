- case: the turn stops for the call, and goes on with the same input
  variables: {slots: []}
  actions:
    - send: Looking
    - tool: {name: agenda, with: {day: input.text, limit: 2}, save: slots, pick: "map(result.items, .id)"}
    - send: "{{ input.text }}: {{ slots }}"
  say:
    - monday
    - ~ describe
    - ~ timer
    - '~ result {"status": 200, "body": {"items": [{"id": 1}, {"id": 2}]}}'
    - '~ result {"status": 200}'
- case: a failure takes the action's branch before the flow's
  onError: general
  actions: [{tool: {name: book, onError: taken}}, {tool: {name: notify}}]
  blocks:
    taken: {actions: [{send: "{{ error.status }} {{ error.body.why }}"}]}
    general: {actions: [{send: "{{ error.message }}"}]}
  say:
    - go
    - '~ result {"status": 409, "body": {"why": "taken"}, "error": "status 409"}'
    - go
    - '~ result {"status": 200}'
    - '~ result {"error": "timed out"}'
- case: a failure with no branch, and a result that never comes
  actions: [{tool: {name: book}}]
  say: [go, '~ result {"error": "timed out"}', '~ returned {}', go, hello?]
- case: sensitive arguments and results
  variables: {cpf: "52998224725", record: null}
  sensitive: [cpf, record]
  actions: [{tool: {name: find, with: {start: "cpf[0:6]", open: 1}, save: record}}]
  say: [go, '~ result {"body": {"illness": "flu"}}']
- case: faults
  actions: [{tool: {save: x, onError: y}}, {tool: {name: t, pick: result}}, {send: "{{ result }}"}]
- case: with saveStatus, a failure is an answer like any other
  variables: {status: null, answer: null}
  actions: [{tool: {name: book, save: answer, saveStatus: status}}, {send: "{{ status }} [{{ answer }}]"}]
  say:
    - go
    - '~ result {"status": 409, "body": {"why": "taken"}, "error": "status 409"}'
    - go
    - '~ result {"error": "timed out"}'
    - go
    - '~ result {"status": 201, "body": "ok"}'
