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
- case: a message that set copies after a tool call, but none after a wait
  variables: {pin: ""}
  sensitive: [pin]
  actions: [{tool: {name: ping}}, {set: {pin: input.text}}, {wait: 1m}, {set: {pin: input.text}}]
  say: ["1234", '~ result {"status": 200}', ~ after 1m]
- case: the answer to a subflow whose caller keeps it as sensitive
  start: call
  variables: {cpf: ""}
  sensitive: [cpf]
  blocks:
    call: {subflow: {flow: middle, save: {cpf: got}}}
  others:
    middle:
      start: a
      variables: {got: ""}
      blocks: {a: {subflow: {flow: ask, save: {got: answer}}}}
    ask:
      start: a
      variables: {answer: "", sure: ""}
      blocks:
        a: {input: {type: cpf, save: answer}, next: b}
        b: {actions: [{send: "{{ answer }}?"}], input: {save: sure}}
  say: [hi, "52998224725", ~ describe, "yes"]
- case: a tool's answer that repeats a sensitive value, or one made from it
  start: ask
  variables: {cpf: "", part: "", patient: null, name: ""}
  sensitive: [cpf]
  blocks:
    ask: {input: {save: cpf}, next: find}
    find:
      actions:
        - set: {part: "cpf[0:6]"}
        - tool: {name: find, with: {cpf: cpf}, save: patient}
        - tool: {name: find, with: {cpf: cpf}, save: name, pick: result.name}
        - tool: {name: book, onError: failed}
    failed: {actions: [{send: "{{ error.body }}"}]}
  say:
    - hi
    - "52998224725"
    - '~ result {"body": {"name": "Ana Maria", "cpf": "52998224725"}}'
    - '~ result {"body": {"name": "Ana Maria", "cpf": "52998224725"}}'
    - '~ result {"status": 409, "body": "529982 is taken", "error": "status 409"}'
