- case: loops with no way to a wait or an end
  start: a
  variables: {i: 0}
  blocks:
    a: {outputConditions: [{when: i < 3, next: a}, {when: i == 4, next: b}, {when: i == 5, next: slow}]}
    b: {next: c}
    c: {split: [{weight: 1, next: d}], onError: slow}
    d: {outputConditions: [{when: i > 0, next: d}], next: c}
    slow: {actions: [{wait: 1m}], next: slow}
- case: unreachable blocks
  start: a
  commands: [{keywords: [x], next: command}]
  blocks:
    a: {input: {timeout: 1m, onTimeout: late}, onError: error}
    late: {}
    error: {}
    command: {}
    door: {entry: true}
    lost: {}
- case: a computed next may reach any block
  start: a
  blocks: {a: {next: "{{ input.text }}"}, b: {}}
- case: content past a channel's limits
  actions:
    - send: {text: Pick, buttons: [a, b, c, d, e, f, g, h, i, j, k, l]}
    - send: {text: Pick, buttons: [a title that is very much too long]}
    - send: {text: Fine, buttons: ["{{ input.text }}", "{{ contact.name }}"]}
    - send: {text: Fine, options: {from: "1..30"}}
- case: leaks and uses
  start: a
  variables: {cpf: ""}
  sensitive: [cpf]
  blocks:
    a:
      actions:
        - contact: {fields: {document: cpf}}
        - {when: isOpen("office"), tool: {name: find, with: {b: 1, a: cpf}}}
      subflow: {flow: other, block: door, with: {x: 1}, save: {cpf: y}}
      jump: last
- case: each type of channel has limits of its own
  channels: [whatsapp, instagram, webchat]
  actions:
    - send: {text: Choose, buttons: [a, b, c, d, e, f, g, h, i, j, k]}
    - send: {text: Choose, buttons: [Twenty-two characters.]}
    - send: {media: {kind: audio, url: "https://example.com/a.mp3"}}
    - send: {template: {name: due, language: pt_BR}}
- case: a flow that asks where it is may keep a template for WhatsApp
  channels: [whatsapp, instagram, webchat]
  actions:
    - when: channel.type == "whatsapp"
      send: {template: {name: due, language: pt_BR}}
