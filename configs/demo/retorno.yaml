# Quem não quer esperar na fila deixa o telefone, e a recepção liga de volta.
kind: Flow
name: retorno
start: telefone
variables:
  telefone: ""
  assunto: ""
blocks:
  telefone:
    actions:
      - when: contact.phone != ""
        send:
          text: A recepção liga para você. Pode ser neste número? Se não, digite outro, com DDD.
          buttons: [{id: este, title: Neste número}]
      - when: contact.phone == ""
        send: A recepção liga para você. Qual é o seu telefone, com DDD?
    input:
      type: phone
      save: telefone
      retry: Digite o número com DDD, ou "menu" para voltar.
    leavingActions:
      - when: input.choice == "este"
        set: {telefone: '"+" + trimPrefix(contact.phone, "+")'}
    outputConditions:
      - {when: assunto != "", next: anotar}
    next: assunto

  assunto:
    actions:
      - send: Em poucas palavras, qual é o assunto?
    input: {type: text, max: 300, save: assunto, retry: "Escreva o assunto, em até 300 letras."}
    next: anotar

  anotar:
    actions:
      - tool: {name: pedir-retorno, with: {telefone: telefone, assunto: assunto}}
      - contact: {addTags: [pediu-retorno]}
      - recordEvent: retorno_pedido
      - when: isOpen("recepcao")
        send: Anotado! Ligamos assim que alguém estiver livre.
      - when: not isOpen("recepcao")
        send: 'Anotado! Agora estamos fechados, então ligamos a partir de {{ formatDate(nextOpen("recepcao"), "datetime") }}.'
