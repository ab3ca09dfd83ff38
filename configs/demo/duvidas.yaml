kind: Flow
name: duvidas
start: perguntar
blocks:
  perguntar:
    actions:
      - send:
          text: Escolha um assunto, ou escreva a sua pergunta.
          buttons: [Horários, Endereço, Convênios]
    input: {}
    # Vale o botão ou uma palavra da pergunta; `fold` tira acentos e maiúsculas.
    outputConditions:
      - {when: 'fold(input.choice + " " + input.text) matches "horario|abre|fecha|funciona"', next: horarios}
      - {when: 'fold(input.choice + " " + input.text) matches "endereco|onde|chegar"', next: endereco}
      - {when: 'fold(input.choice + " " + input.text) matches "convenio|plano"', next: convenios}
    next: sem_resposta

  horarios:
    actions:
      - send: Atendemos de segunda a sexta, das 8h às 18h, e aos sábados até o meio-dia.
      - when: not isOpen("recepcao")
        send: 'Agora estamos fechados. Abrimos em {{ formatDate(nextOpen("recepcao"), "datetime") }}.'

  endereco:
    actions:
      - send: Ficamos na Rua dos Ipês, 120, Centro.
      - send:
          location: {latitude: -23.55, longitude: -46.63, name: Clínica Ipê Amarelo, address: "Rua dos Ipês, 120"}

  convenios:
    actions:
      - send:
          text: Aceitamos os planos Jatobá e Aroeira, além de consultas particulares.
          link: {url: "https://ipe-amarelo.example/convenios", title: Ver coberturas}

  sem_resposta:
    actions:
      - recordEvent: duvida_sem_resposta
      - send: Essa eu não sei responder. Digite "atendente" para falar com a recepção.
