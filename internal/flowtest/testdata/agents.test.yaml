name: tools get bound values that the model never sees
tools: {orders: {body: {owner: "52998224725", status: late}}, crm__book: {}}
steps:
  - say: Hi
  - say: "52998224725"
    model:
      - {call: orders, with: {id: seven}}
      - text: Looking.
        calls: [{name: orders, with: {id: 7, cpf: "1"}}, {name: crm__book, with: {day: 2, phone: other}}]
      - It is **late**.
    expect:
      calls: [{name: orders, with: {id: 7, cpf: "52998224725"}}, {name: crm__book, with: {day: 2, phone: "+5511999990000"}}]
      messages: [It is **late**.]
      told: '"status":"late"'
      notTold: "52998224725"
  - expect: {told: do not fit the schema, handoff: front}
---
name: a burst, buttons, a value and an outcome
steps:
  - jump: {block: ai}
  - say: A shirt
  - {say: please, expect: {messages: []}}
  - model: [{call: sendButtons, with: {text: "Size?", options: [S, M]}}]
    expect: {told: "A shirt\nplease", options: [S, M]}
  - tap: M
    model: [{call: setVariables, with: {size: M}}, Fine.]
    expect: {collected: {size: M}, variables: {size: M}}
  - say: Bye
    model: [{text: Bye!, call: endAgentSession, with: {outcome: done}}]
    expect: {messages: [Bye!, agent done M], outcome: done, end: true}
---
name: a colleague fails, tries again and falls idle
steps:
  - jump: {block: ai}
  - say: I want to buy
    model: [{call: handToAgent, with: {agent: sales}}, {refusal: I will not.}]
    expect: {agents: [front, sales], handoff: sales, messages: ["Say that again?"], fallback: refused, told: Sell.}
  - advance: 9m
  - {say: Buy, model: [Sure.], expect: Sure.}
  - {advance: 9m, expect: {messages: []}}
  - {advance: 1m, expect: {text: agent gone, outcome: gone}}
---
name: people end the block of an agent that called them
steps:
  - jump: {block: ai}
  - say: A person
    model: [{call: handToQueue, with: {queue: support, note: Is upset.}}]
    expect: {handoff: support, note: upset, messages: []}
  - advance: 2d
  - {return: {outcome: solved}, expect: humanAttendance solved}
---
name: a limit with no fallback takes the error branch
steps:
  - jump: {block: ai}
  - say: Hi
    model: [{call: nothing}, {call: nothing}, {call: nothing}]
    expect: {fallback: limit of 3 steps, messages: [Sorry]}
---
name: an agent needs no script to be ended or to fall idle
steps:
  - jump: {block: ai}
  - say: Hi
  - {return: {outcome: done}, expect: agent done}
  - jump: {block: ai}
  - {advance: 1h, expect: {messages: [], end: true}}
