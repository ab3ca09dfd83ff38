# Todo teste começa na terça-feira, 9 de março de 2027, às 10h, a menos que diga outra coisa.
name: marca uma consulta, é lembrada na véspera e confirma
steps:
  - say: Oi
    expect:
      text: Clínica Ipê Amarelo
      options: [Agendar consulta, Minha consulta, Dúvidas, Exames e pagamentos, Falar com atendente, Encerrar]
  - say: "1"
    expect:
      options: [10/03/2027, 11/03/2027, 12/03/2027, 13/03/2027, 15/03/2027, 16/03/2027]
  - tap: 12/03/2027
    expect:
      calls: [{name: listar-vagas, with: {dia: "2027-03-12"}}]
      options: ["08:30", "09:15", "10:00", "11:30"]
  - tap: "09:15"
  - say: Rita
    expect: nome e do sobrenome
  - say: Rita d'Ávila
  - say: 529.982.247-26
    expect: Esse CPF não confere
  - say: 529.982.247-25
    expect:
      variables: {nome: Rita d'Ávila, cpf: "***"}
  - say: 21/4
    expect: Essa data ainda não chegou
  - say: 21/04/1990
    expect:
      messages:
        - |
          Confira, por favor:
          Rita d'Ávila, com Dr. Caio Nakamura
          sexta-feira, 12/03/2027, às 09:15
          Valor: R$ 220,00 [Pode marcar] [Outro horário] [Desistir]
  - say: pode marcar
    expect:
      text: Seu protocolo é IPE-2041
      calls: [{name: marcar-consulta, with: {vaga: 102, cpf: "52998224725", nascimento: "1990-04-21"}}]
      recorded: [consulta_marcada]
      tags: [paciente]
  - tap: Encerrar
    expect: {text: Até logo, block: vespera}
  - say: Oi de novo
    expect: Como posso ajudar?
  - tap: Dúvidas
  - advance: 1d
    expect: {messages: [], block: vespera}
  - advance: 1d
    expect:
      messages: ["(template lembrete_de_consulta 12/03/2027 09:15)"]
  - say: Ok
    expect: Sua consulta é em 12/03/2027, às 09:15
  - tap: Confirmar presença
    expect:
      calls: [{name: alterar-consulta, with: {protocolo: IPE-2041, situacao: confirmada}}]
  - say: tchau
    expect: {end: true}
---
name: dia lotado, horário ocupado e agenda fora do ar
steps:
  - say: Oi
  - tap: Agendar consulta
  - tools: {listar-vagas: {body: {vagas: []}}}
    say: "1"
    expect: {text: já está lotado, block: dia}
  - tools: {listar-vagas: {}}
    say: "2"
  - say: "1"
  - say: João Lima
  - say: 123.456.789-09
  - say: 3 de maio de 1985
  - tools: {marcar-consulta: {status: 409}}
    tap: Pode marcar
    expect: {text: acabou de ocupar, block: horario}
  - tap: "10:00"
    expect: João Lima, com Dra. Helena Prado
  - tools: {marcar-consulta: {error: sem resposta}}
    tap: Pode marcar
    expect: não sei se a consulta foi marcada
  - tap: Neste número
    expect:
      calls: [{name: pedir-retorno, with: {assunto: "Conferir a consulta de 11/03/2027 às 10:00"}}]
      fields: {consulta: null}
---
name: não oferece feriados, e pede desculpas se a agenda falha
now: 2027-04-19T15:00:00-03:00
tools: {listar-vagas: {status: 503}}
steps:
  - say: Oi
  - say: agendar consulta
    expect:
      options: [20/04/2027, 22/04/2027, 23/04/2027, 24/04/2027, 26/04/2027]
  - say: "1"
    expect: {text: nosso sistema não respondeu, recorded: [erro], block: menu}
---
name: some no meio do cadastro
steps:
  - say: Oi
  - say: "1"
  - say: "1"
  - say: "1"
  - say: João Lima
  - advance: 10m
    expect: Ainda está aí?
  - advance: 20m
    expect:
      messages: [Nada foi marcado. Podemos recomeçar quando você quiser.]
      recorded: [agendamento_abandonado]
      end: true
---
name: erra o CPF três vezes
steps:
  - say: Oi
  - say: "1"
  - say: "1"
  - say: "1"
  - say: João Lima
  - say: "123"
  - media: {kind: image}
  - say: 111.111.111-11
    expect: {text: Não consegui validar o CPF, calls: [], block: menu}
---
name: fora do WhatsApp, o lembrete é um texto
channel: demo-site
contact:
  name: ""
  fields:
    consulta: {protocolo: IPE-7, dia: "2027-03-15", hora: "08:30", medico: Dra. Helena Prado, lembrete: "2027-03-14T10:00:00-03:00"}
steps:
  - say: tchau
  - advance: 5d
    expect:
      messages: ["Lembrete: sua consulta é amanhã, 15/03/2027, às 08:30. Responda para confirmar ou cancelar."]
  - say: Ok
    expect: {options: [Confirmar presença, Cancelar consulta, Voltar]}
