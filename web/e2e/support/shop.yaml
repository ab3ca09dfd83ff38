kind: Channel
name: site
type: webchat
flow: shop
allowedOrigins: ["SITE"]
identitySecret: the-secret-that-the-shop-and-flowai-share
widget: { title: Padaria Sol, greeting: Hello! How can we *help*?, color: "#0b57d0" }
---
# It numbers its answers, so a message that is lost, doubled or overtaken shows.
kind: Flow
name: shop
start: route
variables: { count: 0 }
blocks:
  wait:
    input: {}
    next: route
  route:
    outputConditions:
      - { when: input.text == "everything", next: everything }
      - { when: input.text == "menu", next: menu }
      - { when: input.text == "slow", next: slow }
      - { when: input.text == "flood", next: flood }
      - { when: input.text == "who", next: who }
      - { when: input.media != nil, next: file }
      - { when: input.location != nil, next: place }
    next: count
  count:
    actions:
      - set: { count: count + 1 }
      - send: "#{{ count }} {{ input.text }}"
    next: wait
  slow:
    actions:
      - set: { count: count + 1 }
      - send: { text: "#{{ count }} slow", pause: 2s, typing: true }
    next: wait
  flood:
    actions:
      - set: { count: count + 1 }
      - send: "#{{ count }}"
    outputConditions: [{ when: count % 15 != 0, next: flood }]
    next: wait
  who:
    actions: [{ send: "You are {{ contact.name }}" }]
    next: wait
  file:
    actions: [{ send: "Got {{ input.media.filename }}" }]
    next: wait
  place:
    actions: [{ send: "You are at {{ input.location.latitude }}" }]
    next: wait
  menu:
    actions:
      - send: { text: Which bread?, buttons: [{ id: rye, title: Rye }, { id: corn, title: Corn bread }] }
    input: { type: choice }
    next: chosen
  chosen:
    actions: [{ send: "Chose {{ input.choice }}" }]
    next: wait
  everything:
    actions:
      - send: { text: "*Bold*, _italic_, ~gone~, `code`, 2*3*4 and snake_case_name. See SITE/a_b_c.", quote: true }
      - send: { text: Our view, media: { kind: image, url: SITE/picture.svg } }
      - send: { media: { kind: sticker, url: SITE/picture.svg } }
      - send: { media: { kind: audio, url: SITE/silence.wav } }
      - send: { media: { kind: video, url: SITE/silence.wav } }
      - send: { media: { kind: document, url: SITE/menu.pdf, filename: menu.pdf } }
      - send: { media: { kind: image, url: SITE/missing.png, filename: missing.png } }
      - send: { text: Track your order., link: { url: SITE/orders, title: Open the order } }
      - send: { location: { latitude: -23.56, longitude: -46.65, name: Padaria Sol, address: "Av. Paulista, 1000" } }
      - send: { contacts: [{ name: Rita Lima, phone: "+5511955500120", email: rita@example.com }] }
      - send: { text: Pay within 30 minutes., pix: '{{ "00020126330014br.gov.bcb.pix0111" }}' }
      - send:
          text: When shall we deliver?
          list: true
          buttons:
            [{ id: am, title: Morning, description: 8 to 12 }, { id: pm, title: Afternoon, description: 12 to 18 }]
      - send:
          cards:
            - {
                title: Sourdough,
                text: "R$ 24,00",
                imageUrl: SITE/picture.svg,
                buttons: [{ id: sourdough, title: Buy sourdough }],
              }
            - {
                title: Baguette,
                text: "R$ 9,00",
                imageUrl: SITE/picture.svg,
                buttons: [{ id: baguette, title: Buy a baguette }],
              }
    input: { type: choice }
    next: chosen
