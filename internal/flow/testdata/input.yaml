- case: each type refuses, and then normalises
  start: text
  variables: {v: null}
  blocks:
    text: {input: {type: text, min: 2, max: 5, save: v, retry: "No"}, next: number}
    number: {input: {type: number, min: 0, save: v, retry: "No"}, next: date}
    date: {input: {type: date, save: v, retry: "No"}, next: email}
    email: {input: {type: email, save: v, retry: "No"}, next: phone}
    phone: {input: {type: phone, save: v, retry: "No"}, next: cpf}
    cpf: {input: {type: cpf, save: v, retry: "No"}, next: cnpj}
    cnpj: {input: {type: cnpj, save: v, retry: "No"}, next: cep}
    cep: {input: {type: cep, save: v, retry: "No"}, next: regex}
    regex: {input: {type: regex, pattern: 'a|b\d', save: v, retry: "No"}, next: media}
    media: {input: {type: media, save: v, retry: "No"}, next: location}
    location: {input: {type: location, save: v, retry: "No"}, next: form}
    form: {input: {type: form, retry: "No"}, leavingActions: [{send: "{{ input.value.age + 1 }}"}]}
  say: [hi, x, " Bia ", "-1", "1.234,56", 31/2/2027, 1/4/2027, a@, a@example.com, "12", (11) 99999-0000,
    111.111.111-11, 529.982.247-25, "1", 12.ABC.345/01DE-35, "1", 01310-100, ab1, b1,
    x, '~ input {"type": "image", "media": {"id": "9", "mimeType": "image/png"}}',
    x, '~ input {"type": "location", "location": {"latitude": -23.5, "longitude": -46}}',
    x, '~ input {"type": "interactive", "form": {"age": 30}}']
- case: the deadline stands through retries, and a timer fires once
  locale: en-US
  actions: [{send: Age?}]
  input: {type: number, timeout: 5m, onTimeout: late}
  blocks:
    late: {actions: [{send: "{{ input.type }}"}], input: {}}
  say: [hi, ~ after 2m, old, ~ after 3m, ~ timer]
- case: a timeout with no branch ends the session
  actions: [{send: Hi}]
  input: {timeout: 1m}
  say: [hi, ~ timer, ~ timer]
- case: faults
  start: a
  blocks:
    a: {input: {type: colour, save: x, attempts: 2, onTimeout: a}}
    b: {input: {type: regex, pattern: "("}}
    c: {input: {pattern: a, min: 1, retry: x}}
    d: {input: {type: number, min: 2, max: 1.5}}
    e: {input: {type: choice, asTyped: true, continueOnTimeout: true, valid: "1"}}
- case: valid judges the value that the type gave
  actions: [{send: "Got {{ input.value }}"}]
  input: {type: number, valid: input.value % 2 == 0, retry: Even}
  say: [hi, x, "3", "4"]
- case: asTyped takes a tap for its value or id, and validates it like any text
  actions: [{send: {text: "Got {{ input.text }}", buttons: [{id: "10", title: Ten}, {title: Dozen, value: "12"}, {title: Twelve, value: "12"}, Back]}}]
  input: {asTyped: true, type: regex, pattern: '\d+', retry: Digits}
  say: [hi, "1", ~ tap Ten, ~ tap Twelve, Ten, ~ tap Back, ~ tap-oldest Ten]
- case: asTyped still takes the numbers of a menu that is too long for buttons
  actions: [{send: {text: "Got {{ input.text }}", buttons: [a, b, c, d, e, f, g, h, i, j, k]}}]
  input: {asTyped: true}
  say: [hi, "2", "12"]
- case: a button's value is the answer, and its id the choice
  actions: [{send: {text: "{{ input.choice }} {{ input.value }}", buttons: [{title: Dozen, value: "12"}]}}]
  say: [hi, dozen]
- case: a timeout as an empty answer, between global and closing actions
  variables: {age: none}
  globalActions: [{send: "Heard {{ input.type }}"}]
  closingActions: [{tool: {name: log}}, {send: Waiting}]
  actions: [{send: "Age [{{ age }}]"}]
  input: {type: number, save: age, timeout: 1m, continueOnTimeout: true}
  say: [hi, '~ result {"status": 200}', ~ timer, '~ result {"status": 200}']
