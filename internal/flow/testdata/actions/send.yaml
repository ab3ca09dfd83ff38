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
- case: a frame, a preview, an expiry, a voice note and contacts
  actions:
    - send: {header: "For {{ contact.name }}", text: "See https://example.com", footer: Bye, preview: true, expires: 10m}
    - send: {media: {kind: audio, url: "https://example.com/a.ogg", voice: true}}
    - send: {contacts: [{name: Lia, phone: "+{{ contact.phone }}"}, {name: Caio, email: caio@example.com}]}
  say: [hi]
- case: a reaction and a quote need a message, and neither is repeated with the question
  input: {type: number, timeout: 1m, onTimeout: a}
  actions:
    - send: {text: "How many?", quote: true}
    - send: {reaction: 👍🏽}
  say: [hi, some, ~ after 1m]
- case: a reaction that is computed
  onError: oops
  blocks:
    oops: {actions: [{send: "{{ error.message }}"}]}
  actions:
    - send: {reaction: "{{ input.text }}"}
  say: [❤️, " ", words]
- case: a customer's file goes back
  onError: oops
  blocks:
    oops: {actions: [{send: "{{ error.message }}"}]}
  actions:
    - send: {media: {kind: "{{ input.media?.kind }}", fileId: "{{ input.media?.fileId }}"}}
  say: ['~ input {"Type": "image", "Media": {"id": "1", "fileId": "f1"}}', no file]
- case: a Pix code, alone and with its order
  onError: oops
  blocks:
    oops: {actions: [{send: "{{ error.message }}"}]}
  actions:
    - send: {pix: "00020126370014br.gov.bcb.pix0115pix@example.com5204000053039865802BR5907Padaria6009SAO PAULO62070503***63044889"}
    - send:
        text: Pay
        pix: {code: " {{ 2 }} ", amount: "{{ split(input.text, ' ')[0] }}", item: Cake, merchant: Shop, key: "{{ split(input.text, ' ')[1] }}"}
  say:
    - 19.9 12345678909
    - 0.07 12ABC34501DE35
    - 1 +5511999990000
    - 1 123e4567-e89b-12d3-a456-426614174000
    - 1 pix@example.com
    - NaN pix@example.com
    - 1 123.456.789-09
- case: more content that does not compile
  actions:
    - send: {pix: "00020126370014br.gov.bcb.pix0115pix@example.com5204000053039865802BR5907Padoria6009SAO PAULO62070503***63044889"}
    - send: {pix: "00020126370014br.gov.bcb.pix0115pix@example.com5204000053039"}
    - send: {pix: {code: "{{ input.text }}", amount: 10}}
    - send: {pix: {code: "{{ input.text }}", amount: "1,50", item: i, merchant: m, key: k}}
    - send: {reaction: ok}
    - send: {reaction: 👍, text: x}
    - send: {contacts: [{name: Lia}]}
    - send: {media: {kind: image, url: u, fileId: f, voice: true}}
    - send: {media: {kind: image, url: u}, footer: f}
    - send: {text: x, pause: 5s, expires: 5s}
    - send: {text: x, expires: soon}
