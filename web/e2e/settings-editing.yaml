# Resources that use every field that an editor could lose.
kind: Hours
name: bar
timezone: America/Sao_Paulo
weekly: { mon-tue: [08:00-12:00, 13:00-24:00], sat: [22:00-02:00] }
holidays: [02-29, 2030-02-09]
special: { 12-24: [08:00-12:00] }
---
kind: Queue
name: vip
title: VIP
members: [Later@shop.example]
restricted: true
hours: bar
priority: -5
rule: manual
preferLast: true
answerTimeout: 1m30s
resolutionTarget: 2d
tags: ["refund, partial"]
requireTag: true
leaveKeywords: [cancel]
messages: { position: "You are {position}." }
survey: { question: How did we do?, timeout: 1h }
---
kind: Flow
name: main
start: desk
blocks: { desk: { type: humanAttendance, queue: vip } }
---
kind: Channel
name: phone
type: whatsapp
flow: main
entry: [{ keywords: [sale], ads: ["*"], flow: main }]
phoneNumberId: "0101"
wabaId: "0202"
accessToken: hush-1
appSecret: hush-2
verifyToken: hush-3
messagesPerSecond: 20
readReceipts: true
appPause: 2h
---
kind: Channel
name: site
type: webchat
flow: main
allowedOrigins: ["https://*.shop.example"]
identitySecret: hush-4-and-long-enough-for-a-signature
widget: { title: Shop, color: "#112233", language: pt }
---
kind: Webhook
name: crm
url: http://127.0.0.1:1/never-called
events: [ticket.*, message.sent]
secret: hush-5
restrictedQueues: [vip]
eventsPerSecond: 7
