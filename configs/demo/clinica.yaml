# A recepção de uma clínica fictícia.
kind: Flow
name: clinica
start: saudacao
variables:
  nome: ""
  periodo: ""
blocks:
  saudacao:
    actions:
      - send: Olá! Aqui é a recepção virtual da Clínica Ipê Amarelo. 🌼
    next: menu

  menu:
    actions:
      - send:
          text: '{{ nome == "" ? "Como posso ajudar?" : "Posso ajudar em algo mais, " + nome + "?" }}'
          buttons:
            - {id: agendar, title: Agendar consulta}
            - {id: horarios, title: Horários e endereço}
            - {id: sair, title: Encerrar}
    input: {}
    # Cada opção aceita o toque no botão, o seu número ou uma palavra-chave.
    outputConditions:
      - when: input.choice == "horarios" || lower(input.text) matches `^\s*2\s*$|hor[aá]rio|endere[cç]o|\bonde\b`
        next: horarios
      - when: input.choice == "agendar" || lower(input.text) matches `^\s*1\s*$|\bagend|\bmarcar|consulta`
        next: agendar
      - when: input.choice == "sair" || lower(input.text) matches `^\s*(3|n[aã]o)\s*$|encerrar|\bsair\b|tchau|obrigad`
        next: despedida
    next: ajuda

  ajuda:
    actions:
      - send: >-
          {{ input.text == "" ? "Por enquanto, só entendo texto." : "Desculpe, não entendi." }}
          Toque em um botão ou digite 1 para agendar, 2 para ver horários e endereço ou 3 para encerrar.
    next: menu

  horarios:
    actions:
      - send: |-
          Atendemos de segunda a sexta, das 8h às 18h.
          Ficamos na Rua dos Ipês, 120, Centro.
    next: menu

  agendar:
    outputConditions:
      - {when: nome == "", next: pedir_nome}
    next: pedir_periodo

  pedir_nome:
    actions:
      - send: Qual é o seu nome?
    input: {}
    outputConditions:
      - when: lower(trim(input.text)) in ["sair", "encerrar"]
        next: despedida
      - when: input.choice == "" && trim(input.text) matches `^\pL[\pL\pM '’.-]{1,59}$`
        next: guardar_nome
    next: nome_invalido

  nome_invalido:
    actions:
      - send: Preciso do nome por escrito, só com letras. Para desistir, digite "sair".
    next: pedir_nome

  guardar_nome:
    actions:
      - set: {nome: trim(input.text)}
    next: pedir_periodo

  pedir_periodo:
    actions:
      - send:
          text: "{{ nome }}, qual período você prefere?"
          buttons: [Manhã, Tarde]
    input: {}
    outputConditions:
      - when: lower(trim(input.text)) in ["sair", "encerrar"]
        next: despedida
      - when: input.choice == "Manhã" || lower(input.text) matches `^\s*1\s*$|\bmanh[aã]`
        next: manha
      - when: input.choice == "Tarde" || lower(input.text) matches `^\s*2\s*$|tarde`
        next: tarde
    next: periodo_invalido

  periodo_invalido:
    actions:
      - send: Digite 1 para manhã, 2 para tarde ou "sair" para desistir.
    next: pedir_periodo

  manha:
    actions:
      - set: {periodo: '"de manhã"'}
    next: confirmar

  tarde:
    actions:
      - set: {periodo: '"à tarde"'}
    next: confirmar

  confirmar:
    actions:
      - send: "Anotado: consulta {{ periodo }} para {{ nome }}. Como isto é uma demonstração, nada foi marcado de verdade."
    next: menu

  despedida:
    actions:
      - send: 'Até logo{{ nome == "" ? "" : ", " + nome }}! Quando precisar, é só mandar uma mensagem.'
