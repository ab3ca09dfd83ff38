- kind: Tool
  name: everything
  description: Books a slot.
  method: PUT
  url: https://agenda.example/slots/{{ slot }}?v=2
  parameters:
    slot: { type: integer, required: true, description: Which one }
    note: { default: "" }
    code: { type: string, default: "007" }
    extra: { type: object, default: { id: 9007199254740993 } }
  query: { lang: pt, sign: "s-{{ secrets.sign }}" }
  headers: { X-Api-Key: "{{ secrets.key }}", X-Shop: "7" }
  body:
    { account: 9007199254740993, lines: [{ note: "{{ note }}", code: "{{ code }}" }], extra: "{{ extra }}", none: null }
  secrets: { key: hush-key, sign: hush-sign }
  timeout: 1500ms
  retries: 0
  maxResponseBytes: 1000
  sample: []
- kind: Tool
  name: granted
  method: POST
  url: https://erp.example/invoices
  parameters: { cpf: { required: true } }
  form: { customer: "{{ cpf }}" }
  oauth2:
    {
      tokenUrl: "https://login.example/token",
      clientId: bot,
      clientSecret: "{{ secrets.mine }}",
      scopes: [a, b],
      params: { audience: erp },
    }
  secrets: { mine: hush-client }
- kind: Tool
  name: basic
  url: https://old.example/ping
  headers: { Authorization: "Basic {{ secrets.pair }}" }
  secrets: { pair: hush-pair }
- kind: Flow
  name: bot
  start: menu
  variables: { found: null }
  blocks:
    menu:
      title: Main menu
      outputConditions:
        - { when: input.text == "person", next: person }
        - { when: input.text contains "order", next: find }
    find:
      title: Find the order
      actions:
        - send: One moment…
        - tool: { name: everything, with: { slot: 7 }, save: found }
        - send: It is on its way.
      next: person
    person: { type: humanAttendance, queue: support }
- { kind: Queue, name: support }
- {
    kind: Channel,
    name: whatsapp,
    type: whatsapp,
    flow: bot,
    phoneNumberId: "1001",
    wabaId: "2001",
    accessToken: a,
    appSecret: b,
    verifyToken: c,
  }
- {
    kind: Channel,
    name: insta,
    type: instagram,
    flow: bot,
    accountId: "3001",
    accessToken: d,
    appSecret: e,
    verifyToken: f,
  }
- {
    kind: CommentRule,
    name: spam,
    channel: insta,
    only: posts,
    posts: ["17895695668004550"],
    pattern: 'cupom\d+',
    links: true,
    moderate: hide,
  }
- {
    kind: CommentRule,
    name: hello,
    channel: insta,
    keywords: [oi, "bom dia"],
    publicReplies: [Oi!, "Olá, @{{ username }}"],
    privateReply: Oi,
    flow: bot,
  }
- kind: FormEndpoint
  name: booking
  channel: whatsapp
  locale: pt-BR
  timezone: America/Manaus
  sensitive: [cpf]
  errorMessage: Não deu certo.
  before:
    - { when: token == "old", refuse: Expirou. }
  init:
    - tool: { name: basic, save: free, optional: true }
    - set: { account: 9007199254740993 }
    - show: { screen: DAY, data: { days: free } }
  screens:
    DAY:
      - { when: data.day == "", error: Escolha um dia. }
      - finish: {}
        deferred:
          - tool: { name: granted, with: { cpf: data.cpf } }
          - recordEvent: { name: booked, properties: { day: data.day } }
          - { when: data.day != "x", event: { key: "booked/{{ token }}" } }
  back:
    DAY: [{ show: { screen: DAY } }]
