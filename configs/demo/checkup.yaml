# A porta de entrada dos anúncios: veja `entry` em channel.yaml.
kind: Flow
name: checkup
start: oferta
blocks:
  oferta:
    actions:
      - contact: {addTags: [campanha-checkup]}
      - recordEvent: {name: checkup_visto, properties: {anuncio: 'input.referral?.sourceId'}}
      - send:
          text: Olá! O check-up da Clínica Ipê Amarelo começa com uma consulta. Quer marcar a sua?
          buttons:
            - {id: agendar, title: Quero marcar}
            - {id: outro, title: Outro assunto}
    input: {timeout: 1d}
    outputConditions:
      - {when: input.choice == "agendar", next: agendar}
      - {when: 'fold(input.text) in ["atendente", "humano"]', next: atendente}
    next: recepcao

  agendar: {jump: {flow: clinica, block: agendar}}
  atendente: {jump: {flow: clinica, block: atendente}}
  recepcao: {jump: {flow: clinica, block: menu}}
