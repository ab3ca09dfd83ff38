- case: messages leave in order
  actions:
    - send: Hello, {{ contact.name }} ({{ contact.phone }})
    - send: {text: "{{ input.type }}: {{ input.text }}"}
  say: [hi]
- case: what the customer wrote is not evaluated
  variables: {kept: "", hidden: 42}
  actions:
    - set: {kept: input.text}
    - send: "{{ input.text }} / {{ kept }}"
  say: ["{{ hidden }}", "hidden + 1"]
- case: blank text sends nothing, not even its buttons
  actions:
    - send: " {{ input.choice }} "
    - send: {text: "{{ nil }}", buttons: [OK]}
  say: [hi]
- case: a button's title is its id unless it has one
  actions:
    - send:
        text: Choose
        buttons: [Agree, {id: later, title: Not now}, {id: "echo-{{ input.text }}", title: "Say {{ input.text }}"}]
  say: [hi]
- case: titles are counted in characters, and shortened when rendered too long
  actions:
    - send: {text: Choose, buttons: [çççççççççççççççççççç, "{{ input.text }}"]}
  say: [a title that is much too long]
- case: rendered buttons that WhatsApp would refuse fail the turn
  actions:
    - send:
        text: Choose
        buttons: [same, {id: "{{ repeat(input.text, 60) }}", title: "{{ input.text }}"}]
  say: [same, " ", longer]
- case: literal buttons that WhatsApp would refuse do not compile
  actions:
    - send: {text: Choose, buttons: [a, b, c, d]}
    - send: {text: Choose, buttons: [twenty-one characters, {id: x}]}
    - send: {text: Choose, buttons: [a, {id: a, title: b}, {id: c, title: a}]}
    - send: {buttons: [a]}
- case: faults in the text
  actions:
    - send: ""
    - send: "{{ input.text"
    - send: "{{ }} {{ missing }} {{ input.txt }}"
