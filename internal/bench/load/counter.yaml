kind: Flow
name: bench
start: reply
variables: {count: 0}
blocks:
  reply:
    actions:
      - set: {count: count + 1}
      - send: "bot {{ count }} {{ input.text }}"
    input: {}
    next: reply
---
kind: Channel
name: whatsapp
type: whatsapp
flow: bench
phoneNumberId: "1001"
wabaId: "2001"
accessToken: simulated
appSecret: simulated
verifyToken: simulated
messagesPerSecond: 100000
