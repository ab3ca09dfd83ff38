kind: Flow
name: bot
start: menu
variables:
  count: 0
  first: ""
blocks:
  ai:
    type: agent
    agent: helper
    next: bye
  ask:
    actions:
      - send: Still there?
    input:
      timeout: "12h"
      onTimeout: silent
  bye:
    actions:
      - send: "{{ first }} ended: {{ input.outcome }}"
  count:
    actions:
      - set:
          count: count + 1
      - send: "{{ count }} {{ input.text }}"
    input: {}
    outputConditions:
      - when: input.text == "person"
        next: person
    next: count
  menu:
    actions:
      - set:
          first: input.text
    outputConditions:
      - when: input.text == "person"
        next: person
      - when: input.text == "ai"
        next: ai
      - when: input.text == "timer"
        next: ask
      - when: input.text == "pay"
        next: pay
      - when: input.text == "order"
        next: order
    next: count
  order:
    actions:
      - tool:
          name: orders
          with:
            order: 7
      - recordEvent:
          name: ordered
          properties:
            order: 7
      - contact:
          fields:
            city: '"Recife"'
          addTags:
            - buyer
      - send: Ordered
  paid:
    actions:
      - send: Paid {{ input.data.amount }}
  pay:
    actions:
      - send: Waiting
    event:
      key: pix
    next: paid
  person:
    type: humanAttendance
    queue: support
    next: bye
  silent:
    actions:
      - send: timed out
