# Members are users, by e-mail address. `flowai dev` makes dev@flowai.example.
kind: Queue
name: support
title: Support
members: [dev@flowai.example]
tags: [question, order, complaint]
leaveKeywords: [menu]
messages:
  position: You are number {position} in line. Write "menu" to leave it.
survey:
  question: From 1 to 5, how did we do?
  thanks: Thank you!
---
# At the desk, type /hello.
kind: CannedReply
name: hello
text: Hello, {name}! This is {attendant}. How can I help?
---
kind: Break
name: lunch
title: Lunch
