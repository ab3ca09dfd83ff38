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
- case: options are passed on whole, for the channel to fit
  actions:
    - send:
        text: Choose
        list: true
        listLabel: Open
        buttons: [a, b, c, {id: 4, title: a title that is much too long, description: "for {{ contact.name }}"}]
  say: [hi]
- case: every kind of content
  variables: {lat: -23.5}
  actions:
    - send: {text: Look, media: {kind: document, url: "https://example.com/{{ contact.id }}.pdf", filename: a.pdf}, pause: 1.5s, typing: true}
    - send: {text: Pay, link: {url: "https://example.com", title: Open}}
    - send: {location: {latitude: "{{ lat }}", longitude: -46.6, name: Clinic}}
    - send:
        template:
          name: reminder
          language: pt_BR
          header: [{name: who, text: "{{ contact.name }}"}]
          body: [one, "{{ 1 + 1 }}"]
          buttons: [{payload: confirm}, {}, {url: "{{ contact.id }}"}]
    - send: {text: Fill in, form: {flowId: 123, button: Start, screen: FIRST, data: {name: contact.name}}}
    - send: {cards: [{title: Gold, imageUrl: "https://example.com/g.png", buttons: [{id: gold, title: Choose}]}, {title: Silver, buttons: [{id: silver, title: Choose}]}]}
  say: [hi]
- case: rendered options that could not be told apart are an error
  onError: oops
  blocks:
    oops: {actions: [{send: "{{ error.message }}"}]}
  actions:
    - send:
        text: Choose
        buttons: [same, {id: "{{ len(input.text) > 4 ? repeat(input.text, 60) : input.text }}", title: other}]
  say: [same, " ", longer]
- case: content that does not compile
  actions:
    - send: {text: Choose, buttons: [{id: x}]}
    - send: {text: Choose, buttons: [a, {id: a, title: b}, {id: c, title: a}]}
    - send: {buttons: [a]}
    - send: {text: x, buttons: [a], link: {url: u, title: t}}
    - send: {media: {kind: gif, url: u}, location: {latitude: 91, longitude: east}}
    - send: {text: x, list: true, pause: 1m}
    - send: {cards: [{title: A, buttons: [Choose]}, {title: B, buttons: [Choose]}]}
    - send: {template: {name: t, body: [a, {name: b, text: b}], buttons: [{payload: p, url: u}]}}
    - send: {text: x, form: {flowId: 1, button: b, data: {a: 1}}}
- case: faults in the text
  actions:
    - send: ""
    - send: "{{ input.text"
    - send: "{{ }} {{ missing }} {{ input.txt }}"
