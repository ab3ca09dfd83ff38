kind: Flow
name: shop
start: menu
variables: {got: null}
blocks:
  menu:
    actions:
      - send: {text: What now?, buttons: [photo, place, form, pay, person, bell, break, stock, show, {id: dice, title: Roll}]}
    input: {type: choice}
    next: "{{ input.choice }}"
  photo: {input: {type: media, save: got}, next: menu}
  place: {input: {type: location, save: got}, next: menu}
  form:
    actions: [{send: {text: Fill this in., form: {flowId: "1", button: Open, token: t}}}]
    input: {type: form, save: got}
    next: menu
  pay: {event: {key: "pix-{{ contact.phone }}", save: got}, next: menu}
  person:
    type: humanAttendance
    queue: support
    priority: 'queueOpen("support") ? 10 * len(queueOnline("support")) + queueWaiting("support") : -1'
    leavingActions: [{set: {got: "[input.outcome, input.tags, input.values]"}}]
    next: menu
  bell:
    actions: [{wait: 1h}, {send: "{{ now }}"}]
    next: bell
  break:
    actions: [{script: {source: throw 1}}]
  stock:
    actions:
      - tool: {name: stock, with: {item: got}, save: got, onError: sorry}
      - contact: {name: '"Bia"', fields: {old: null, new: 1}, addTags: [b], removeTags: [a]}
      - recordEvent: looked
      - send: Here, {{ contact.name }}.
    next: menu
  sorry:
    actions: [{send: "Sorry: {{ error.status }}"}]
  show:
    actions:
      - send: {text: Look, media: {kind: image, url: "https://shop.example/a.png"}}
      - send: {cards: [{title: Hat, text: Red, link: {title: See, url: "https://shop.example/hat"}}]}
      - send: {template: {name: offer, language: en, body: [hats], buttons: [{payload: more}]}}
    input: {save: got}
    next: menu
  dice:
    split: [{weight: 1, next: sorry}, {weight: 1, next: menu}]
---
kind: Tool
name: stock
url: https://shop.example/stock
parameters: {item: {type: integer}}
query: {item: "{{ item }}"}
---
kind: Queue
name: support
hours: office
---
kind: Hours
name: office
timezone: America/Sao_Paulo
weekly: {mon-fri: ["08:00-18:00"]}
