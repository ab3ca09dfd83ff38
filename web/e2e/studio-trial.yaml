- {
    kind: Channel,
    name: main,
    type: whatsapp,
    flow: shop,
    phoneNumberId: "1001",
    wabaId: "2001",
    accessToken: a,
    appSecret: b,
    verifyToken: c,
  }
- { kind: Queue, name: support, title: Support }
- {
    kind: Tool,
    name: orders,
    url: "https://shop.example/{{ id }}",
    parameters: { id: { type: integer, required: true } },
  }
- kind: Flow
  name: shop
  start: menu
  variables: { order: 0, found: null, paid: null }
  blocks:
    menu:
      title: Menu
      actions: [{ send: { text: "Hi {{ contact.name }}! How can we help?", buttons: [Track, Pay, Send, Talk] } }]
      input: { type: choice, timeout: 10m, onTimeout: nudge }
      outputConditions:
        - { when: input.choice == "Track", next: ask }
        - { when: input.choice == "Pay", next: pay }
        - { when: input.choice == "Send", next: take }
      next: person
    nudge: { actions: [{ send: "Still there?" }], next: menu }
    ask:
      {
        title: Ask for the order,
        actions: [{ send: "Which order?" }],
        input: { type: number, save: order },
        next: look,
      }
    look:
      actions:
        - tool: { name: orders, with: { id: order }, save: found, onError: person }
        - contact: { addTags: [buyer] }
        - recordEvent: tracked
        - send: "Order {{ order }} is {{ found.status }}."
      next: menu
    pay: { actions: [{ send: Waiting for your Pix. }], event: { key: "pix-{{ order }}", save: paid }, next: thanks }
    thanks: { actions: [{ send: "We got {{ paid.amount }}." }], next: menu }
    take: { input: {}, next: taken }
    taken:
      actions: [{ send: "Got {{ input.media?.filename ?? input.location?.name ?? input.form?.size }}." }]
      next: take
    person: { type: humanAttendance, queue: support, next: bye }
    bye: { actions: [{ send: "Closed as {{ input.outcome }}." }] }
