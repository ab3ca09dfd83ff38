kind: Flow
name: desk
start: ask
variables: {cpf: "", size: ""}
sensitive: [cpf]
blocks:
  ask:
    actions: [{send: "Your CPF?"}]
    input: {save: cpf}
    next: ai
  ai:
    type: agent
    agent: front
    onError: sorry
    next: bye
  bye:
    actions: [{send: "{{ input.by }} {{ input.outcome }} {{ size }}"}]
  sorry:
    actions: [{send: Sorry}]
---
kind: Agent
name: front
model: m
instructions: Help {{ contact.name }}, whose CPF is {{ variables.cpf }}.
tools:
  - {tool: orders, bind: {cpf: variables.cpf}}
  - {server: crm, allow: [book], bind: {phone: contact.phone}}
collect: {size: {enum: [S, M]}}
agents: [sales]
queues: [support]
buttons: true
limits: {steps: 3}
---
kind: Agent
name: sales
model: m
instructions: Sell.
idleTimeout: 10m
idleOutcome: gone
fallback: {message: Say that again?}
---
kind: Tool
name: orders
method: POST
url: https://shop.example/orders
parameters: {id: {type: integer, required: true}, cpf: {type: string, required: true}}
---
{kind: MCPServer, name: crm, url: "https://crm.example/mcp"}
---
{kind: Queue, name: support}
