- case: integers stay integers
  variables: {count: 999999, id: 9007199254740993}
  actions:
    - set: {count: count + 1, id: id}
    - send: "{{ count }} {{ count % 2 }} {{ id }}"
  say: [one, two]
- case: every value is computed before any is assigned
  variables: {a: 1, b: 2}
  actions:
    - set: {a: b, b: a}
  say: [swap, back]
- case: a later action sees an earlier one
  variables: {a: 1, b: 0, untouched: x}
  actions:
    - set: {a: a + 1}
    - set: {b: a * 10}
  say: [hi]
- case: what is not text is taken as it is
  variables: {number: 5, flag: false, nothing: 1, list: [], map: {}}
  actions:
    - set: {number: 0, flag: true, nothing: null, list: [1 + 1, 2.5], map: {key: input.text}}
  say: [hi]
- case: a whole result of a division is an integer at once
  variables: {half: 0, parts: []}
  actions:
    - set: {half: 8 / 2, parts: 'split(input.text, ",")'}
    - send: "{{ half % 3 }} {{ parts == ['a', 'b'] }}"
  say: ["a,b"]
- case: a set that fails assigns nothing
  variables: {total: 0, tries: 0}
  actions:
    - send: Adding
    - set: {tries: tries + 1, total: total + 100 / int(input.text)}
  say: ["50", "0", ~ describe]
- case: faults
  variables: {name: ""}
  actions:
    - set: {nmae: input.text}
    - set: {name: Ana}
    - set: {name: ""}
    - set: {name: "{{ input.text }}"}
    - set: {name: "1 +"}
    - {set: {name: "1"}, send: both}
    - {}
