name: a customer signs up for the news
contact: {name: Ana}
steps:
  - say: Hi
    expect:
      text: Hello, Ana!
      options: [Get our news, Talk to a person, Nothing else]
  - tap: Get our news
    expect: What is your e-mail address?
  - say: ana at example
    expect: That is not an e-mail address
  - say: ana@example.com
    expect:
      text: We will write to ana@example.com.
      tags: [news]
  - say: nothing else
    expect:
      messages: [Goodbye!]
      end: true
---
name: a visitor to the site has no name
channel: site
contact: {name: ""}
steps:
  - say: Hi
    expect: Hello!
---
name: a customer asks for a person
queues: {support: {online: [Bia]}}
steps:
  - say: Hi
  - tap: Talk to a person
    expect: {messages: [], handoff: support}
  - return: {outcome: resolved}
    expect: {end: true}
