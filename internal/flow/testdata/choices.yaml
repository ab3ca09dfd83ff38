- case: by tap, number or label, and never from an older menu
  variables: {got: ""}
  actions: [{send: {text: Ok?, buttons: [{id: "yes", title: Sim}, {id: "no", title: Não}]}}]
  input: {type: choice, save: got, attempts: 2, onInvalid: gave-up}
  blocks: {gave-up: {}}
  say: [hi, "2", SIM, nao, ~ tap Sim, ~ tap-oldest Não, ~ tap-oldest Não, "3", ~ tap Não, x, y]
- case: an older button is no answer to a free question, but a template's is
  start: menu
  variables: {name: ""}
  blocks:
    menu: {actions: [{send: {text: Menu, buttons: [Go]}}], input: {}, next: ask}
    ask: {actions: [{send: Name?}], input: {save: name}}
  say: [hi, anything, ~ tap Go, '~ input {"type": "button", "text": "Confirm", "choice": "confirm-7"}', ~ tap Go]
- case: a typed input takes an option by title but not by number
  variables: {n: null}
  actions: [{send: {text: How many?, buttons: [Skip, {id: 12, title: A dozen}]}}]
  input: {type: number, save: n}
  say: [hi, "1", skip, ~ tap A dozen]
- case: numbers count the last options, and earlier ones stay on offer
  variables: {got: ""}
  actions: [{send: {text: First, buttons: [A, B]}}, {send: {text: Second, buttons: [C, D]}}, {send: Choose above}]
  input: {type: choice, save: got, retry: Again}
  say: [hi, what, "2", a, ~ tap B]
- case: cards are numbered on from one to the next
  variables: {got: ""}
  actions: [{send: {cards: [{title: G, buttons: [{id: gold, title: Choose}]}, {title: S, buttons: [{id: silver, title: Choose}]}]}}]
  input: {type: choice, save: got, onInvalid: done, attempts: 1}
  blocks: {done: {}}
  say: [hi, "2", choose]
- case: a long list is paged
  variables: {got: null}
  actions: [{send: {text: Pick, options: {from: "map(1..19, ({n: #}))", label: '"x" + string(item.n)'}}}]
  input: {type: choice, save: got}
  say: [hi, "10", "2", "10", "10", "2", x19, "10", ~ tap x1]
- case: ten fit on one page, and none takes the branch
  actions: [{send: {text: Pick, options: {from: "filter(1..10, # <= int(input.text))", value: item * 2, onEmpty: none}}}]
  blocks: {none: {actions: [{send: None}]}}
  say: ["10", "0"]
- case: an empty list with no branch
  actions: [{send: {text: Pick, options: {from: nil}}}]
  say: [hi]
