name: files, places and forms
steps:
  - say: Hi
  - tap: photo
  - media: {kind: document, mimeType: application/pdf, filename: a.pdf}
    expect: {variables: {got: {id: test-media, fileId: test-file, kind: document, mimeType: application/pdf, filename: a.pdf}}}
  - tap: place
  - location: {latitude: -23.5, longitude: 46, name: Home, address: Here}
    expect: {variables: {got: {latitude: -23.5, longitude: 46, name: Home, address: Here}}}
  - tap: form
    expect: {messages: [Fill this in. (form Open)], options: []}
  - form: {size: 3}
    expect: {variables: {got: {size: 3}}, end: false}
---
name: an outside event
contact: {phone: 0123}
steps:
  - jump: {block: pay}
  - event: {key: pix-0123, data: [1, two]}
    expect: {variables: {got: [1, two]}}
---
name: a handoff
steps:
  - jump: {flow: shop, block: person}
  - say: Anybody?
    expect: {messages: [], handoff: support}
  - return: {outcome: solved, tags: [vip], values: {n: 1}}
    expect: {variables: {got: [solved, [vip], {n: 1}]}}
---
name: each timer fires at its own time
now: 2027-01-01T00:00:00-03:00
steps:
  - jump: {block: bell}
  - advance: 59m
    expect: {messages: []}
  - advance: 2027-01-01T02:30:00-03:00
    expect: {messages: ["2027-01-01T01:00:00-03:00", "2027-01-01T02:00:00-03:00"]}
---
name: an expected failure
steps:
  - jump: {block: break}
  - expect: {failure: script}
  - return: {}
    expect: {end: true}
---
name: tools and the contact
contact: {fields: {old: 1, kept: 2}, tags: [c, a]}
tools: {stock: {body: {left: 3}}}
steps:
  - jump: {block: stock, variables: {got: 7}}
    expect:
      text: Here, Bia.
      notText: Sorry
      calls: [{name: stock, with: {item: 7}}]
      variables: {got: {left: 3}}
      fields: {old: null, kept: 2, new: 1}
      tags: [c, b]
      recorded: [looked]
  # What it now holds is no integer, so the tool refuses it.
  - tap: stock
    expect: {text: Sorry, calls: []}
  - tools: {stock: {status: 404}}
    jump: {block: stock}
    expect: "Sorry: 404"
---
name: other content
steps:
  - jump: {block: show}
    expect:
      messages:
        - Look (image https://shop.example/a.png)
        - (card Hat Red (link See https://shop.example/hat))
        - (template offer hats) [more]
  - tap: more
    expect: {variables: {got: more}}
---
name: an old button
steps:
  - say: Hi
  - tap: photo
  - tap: dice
    expect: {block: photo}
---
name: a queue stands as it is stubbed, and otherwise keeps its hours
queues: {support: {online: [Bia, Caio], waiting: 3}}
steps:
  - {jump: {block: person}, expect: {priority: 23}}
  - advance: 12h
  - {jump: {block: person}, expect: {priority: -1}}
  - queues: {support: {open: true}}
  - {jump: {block: person}, expect: {priority: 0}}
