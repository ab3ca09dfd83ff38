kind: Flow
name: main
locale: en-US # of dates, numbers and built-in texts; also pt-BR, es-MX, …
timezone: America/New_York
start: welcome
expiry: 24h
variables:
  email: ""
commands:
  - {keywords: [menu], next: menu}
blocks:
  welcome:
    actions:
      - when: contact.name != ""
        send: "Hello, {{ contact.name }}!"
      - when: contact.name == ""
        send: Hello!
    next: menu

  menu:
    actions:
      - send:
          text: What would you like?
          buttons:
            - {id: news, title: Get our news}
            - {id: person, title: Talk to a person}
            - {id: done, title: Nothing else}
    input: {type: choice}
    outputConditions:
      - {when: input.choice == "news", next: ask_email}
      - {when: input.choice == "person", next: person}
    next: goodbye

  ask_email:
    actions:
      - send: What is your e-mail address?
    input:
      type: email
      save: email
      retry: That is not an e-mail address. Try again, or write "menu".
    next: subscribed

  subscribed:
    actions:
      - contact: {fields: {email: email}, addTags: [news]}
      - send: "We will write to {{ email }}."
    next: menu

  person:
    type: humanAttendance
    queue: support
    actions:
      - when: len(queueOnline("support")) == 0
        send: Nobody is online right now, but we will answer here.
    outputConditions:
      - {when: input.outcome == "left", next: menu}

  goodbye:
    actions:
      - send: Goodbye!
