- case: changes are seen at once, add up within a turn, and outlast it
  actions:
    - send: "{{ contact.fields.visits }} {{ contact.tags }}"
    - contact: {name: input.text, fields: {visits: (contact.fields.visits ?? 0) + 1, old: 1}, addTags: [new, "by-{{ input.text }}", "{{ nil }}"], removeTags: [back]}
    - contact: {fields: {old: null}, addTags: [back], removeTags: [new]}
    - send: "{{ contact.name }} {{ contact.fields }} {{ contact.tags }}"
  say: [Bia, Cris]
- case: faults
  actions: [{contact: {}}, {contact: {name: Ana, addTags: [""]}}]
