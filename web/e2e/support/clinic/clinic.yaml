kind: Channel
name: whatsapp
type: whatsapp
flow: reception
phoneNumberId: "1001"
wabaId: "2001"
accessToken: the-clinics-token
appSecret: the-clinics-secret
verifyToken: the-clinics-word
---
kind: Channel
name: site
type: webchat
flow: reception
allowedOrigins: ["http://site.example"]
---
kind: Flow
name: reception
start: greet
variables: { subject: "" }
blocks:
  greet:
    actions:
      - set: { subject: input.text }
      - send: Vou chamar alguém da recepção.
    next: person
  person: { type: humanAttendance, queue: reception, next: back }
  back:
    actions: [{ send: "De volta ao robô: {{ input.outcome }}, {{ join(input.tags) }}" }]
    input: {}
    next: echo
  echo:
    actions: [{ send: "O robô ouviu {{ input.text }}" }]
---
kind: Queue
name: reception
title: Recepção
members: [ana@flowai.example]
messages:
  position: Você é o nº {position} da fila.
---
kind: Queue
name: billing
title: Financeiro
members: [bruno@flowai.example]
rule: manual
tags: [reembolso, cobrança]
requireTag: true
---
kind: CannedReply
name: ola
text: Olá, {name}! Aqui é {attendant}.
---
kind: CannedReply
name: endereco
text: Ficamos na Rua dos Ipês, 120.
