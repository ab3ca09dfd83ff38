# What these say is the script that the package audit reads.
kind: Flow
name: bench
start: route
variables: {count: 0}
blocks:
  route:
    outputConditions:
      - {when: input.text endsWith " order", next: order}
      - {when: input.text endsWith " agent", next: agent}
      - {when: input.text endsWith " desk", next: desk}
    next: reply
  order:
    actions:
      - send: "wait {{ input.text }}"
      - tool: {name: order, with: {message: input.text}}
    next: reply
  reply:
    actions:
      - set: {count: count + 1}
      - send: "bot {{ count }} {{ input.text }}"
    input: {}
    next: route
  agent: {type: agent, agent: helper, next: back}
  desk: {type: humanAttendance, queue: support, next: back}
  back:
    actions:
      - set: {count: count + 1}
      - send: "back {{ count }}"
    input: {}
    next: route
---
kind: Agent
name: helper
model: gpt-5-mini
instructions: Name the messages that you answer.
tools: [{tool: order}]
quiet: 100ms
limits: {conversationCost: 1000000, time: 10m}
fallback: {message: sorry}
---
kind: Tool
name: order
description: Places an order.
method: POST
url: SIMULATION/orders
query: {message: "{{ message }}"}
parameters: {message: {required: true}}
timeout: 60s
---
kind: Queue
name: support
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
---
# The campaign's number is slow, so that it sends for most of the day.
kind: Channel
name: news
type: whatsapp
flow: bench
phoneNumberId: "1002"
wabaId: "2001"
accessToken: simulated
appSecret: simulated
verifyToken: simulated
messagesPerSecond: 5
---
kind: Channel
name: instagram
type: instagram
flow: bench
accountId: "3001"
username: bench
accessToken: simulated-instagram
appSecret: simulated
verifyToken: simulated
messagesPerSecond: 250
---
kind: Channel
name: webchat
type: webchat
flow: bench
allowedOrigins: ["https://bench.example"]
identitySecret: simulated-identity-secret
