# What the forms offer to pick from, besides the clinic's channels and queues.
kind: Tool
name: book
description: Books a free slot.
url: https://api.example.com/slots/{{ slot }}
query: { patient: "{{ patient }}", remind: "{{ remind }}" }
parameters:
  slot: { type: integer, required: true, description: Its number in the calendar. }
  patient: { required: true }
  remind: { type: boolean, default: true }
---
kind: Agent
name: helper
model: gpt-5-mini
instructions: Answer the customer.
---
kind: Flow
name: other
start: ask
variables: { why: "", cep: "" }
blocks:
  ask: { input: { type: cep, save: cep } }
