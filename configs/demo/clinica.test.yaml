name: cancela a consulta que já tinha
contact:
  fields:
    consulta: {protocolo: IPE-7, dia: "2027-03-15", hora: "08:30", medico: Dra. Helena Prado, lembrete: "2027-03-14T10:00:00-03:00"}
steps:
  - say: Bom dia
  - tap: Agendar consulta
    expect: Você já tem uma consulta marcada
  - tap: Cancelar consulta
    expect:
      calls: [{name: alterar-consulta, with: {protocolo: IPE-7, situacao: cancelada}}]
      fields: {consulta: null}
  - tap: Minha consulta
    expect: nenhuma consulta marcada
  - advance: 30m
    expect: {messages: [], end: true}
---
name: tira dúvidas num domingo
now: 2027-03-14T11:00:00-03:00
steps:
  - say: Oi
  - say: duvidas
  - say: Que horas ABRE?
    expect: Abrimos em 15/03/2027 08:00
  - say: "3"
  - say: "2"
    expect: (location -23.55,-46.63 Clínica Ipê Amarelo)
  - say: "3"
  - tap: Convênios
    expect: Jatobá e Aroeira
  - say: "3"
  - say: Tem estacionamento?
    expect: {text: não sei responder, recorded: [duvida_sem_resposta]}
---
name: fala com a recepção no dia da consulta
queues: {recepcao: {online: [Bia]}}
contact:
  fields:
    consulta: {protocolo: IPE-7, dia: "2027-03-09", hora: "16:30", medico: Dra. Helena Prado, lembrete: "2027-03-08T10:00:00-03:00"}
steps:
  - say: atendente
    expect: {text: Vou chamar alguém, handoff: recepcao, priority: 10}
  - return: {outcome: resolved, tags: [exame]}
    expect: {messages: [], recorded: [atendimento], end: true}
---
name: pede um atendente no meio do agendamento, com a fila longa
queues: {recepcao: {waiting: 20}}
steps:
  - say: Oi
  - say: "1"
  - say: Atendente!
    expect: {flow: retorno, options: [Neste número]}
  - tap: Neste número
  - say: Resultado de exame
    expect:
      text: assim que alguém estiver livre
      calls: [{name: pedir-retorno, with: {telefone: "+5511999990000", assunto: Resultado de exame}}]
      tags: [pediu-retorno]
      block: menu
---
name: não é entendido à noite, e deixa outro telefone
now: 2027-03-09T22:00:00-03:00
contact: {phone: ""}
steps:
  - say: Oi
  - say: hein
    expect: Não entendi
  - media: {kind: audio}
  - say: socorro
    expect: {text: Ninguém da recepção está online, handoff: recepcao, priority: 0}
  - return: {outcome: left}
    expect: {text: me liguem, block: menu}
  - say: me liguem
    expect: Qual é o seu telefone
  - say: 98765-4321
    expect: Digite o número com DDD
  - say: (21) 98765-4321
  - say: Segunda via do recibo
    expect:
      text: a partir de 10/03/2027 08:00
      calls: [{name: pedir-retorno, with: {telefone: "+5521987654321"}}]
---
name: chega por um anúncio e marca
steps:
  - say: Quero saber mais
    ad: "120210000000001"
    expect: {flow: checkup, tags: [campanha-checkup]}
  - tap: Quero marcar
    expect: Para qual dia?
  - say: menu
    expect: {flow: clinica, block: menu}
---
name: pergunta do check-up e muda de assunto
steps:
  - say: Vocês fazem check-up?
    expect: {flow: checkup}
  - tap: Outro assunto
    expect: Como posso ajudar?
---
name: pergunta do check-up e pede um atendente
steps:
  - say: checkup
  - say: atendente
    expect: {handoff: recepcao}
---
name: o Instagram não informa o telefone, então a recepção o pede
channel: demo-instagram
steps:
  - say: ligação
    expect: {messages: ["A recepção liga para você. Qual é o seu telefone, com DDD?"]}
  - say: (21) 98765-4321
  - say: Resultado de exame
    expect:
      calls: [{name: pedir-retorno, with: {telefone: "+5521987654321"}}]
