kind: Channel
name: whatsapp
type: whatsapp
flow: main
phoneNumberId: "1001"
wabaId: "2001"
accessToken: the-shops-token
appSecret: the-shops-secret
verifyToken: the-shops-word
---
kind: Flow
name: main
start: ai
blocks:
  ai: { type: agent, agent: helper }
---
kind: Agent
name: helper
model: house-model
instructions: You answer for a bookshop.
quiet: 100ms
tools:
  - { tool: orders, bind: { phone: contact.phone } }
collect:
  format: { description: How they like to read, enum: [paperback, ebook] }
limits: { conversationCost: 5 }
---
kind: Tool
name: orders
description: Lists orders.
url: https://erp.example/orders
query: { phone: "{{ phone }}" }
parameters:
  phone: { required: true }
