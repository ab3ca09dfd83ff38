# Os dados do paciente. Se `nascimento` voltar vazio, o cadastro ficou pela metade.
kind: Flow
name: cadastro
start: nome
variables:
  nome: ""
  cpf: ""
  nascimento: ""
# Aparecem como *** nas mensagens guardadas e em todos os registros.
sensitive: [cpf, nascimento]
blocks:
  nome:
    actions:
      - send: Qual é o nome completo do paciente?
    input:
      type: regex
      pattern: "[\\pL\\pM'’.-]{2,30}( +[\\pL\\pM'’.-]{1,30}){1,8}"
      save: nome
      retry: Preciso do nome e do sobrenome, só com letras.
    next: cpf

  cpf:
    actions:
      - send: Qual é o CPF?
    input:
      type: cpf
      save: cpf
      retry: Esse CPF não confere. Se é só um teste, use 123.456.789-09.
      attempts: 3
      onInvalid: sem_cpf
      timeout: 10m
      onTimeout: cutucar
    next: nascimento

  cutucar:
    actions:
      - send: Ainda está aí? Falta pouco, mande o CPF quando puder.
    input: {type: cpf, save: cpf, retry: Esse CPF não confere. Pode digitar de novo?, onInvalid: sem_cpf}
    next: nascimento

  sem_cpf:
    actions:
      - send: Não consegui validar o CPF. Digite "atendente" para falar com a recepção.

  nascimento:
    actions:
      - set: {nascimento: '""'}
      - send: E a data de nascimento?
    input:
      type: date
      save: nascimento
      retry: Escreva dia, mês e ano, como 21/04/1990.
    outputConditions:
      - {when: nascimento > dateOf(now), next: data_futura}

  data_futura:
    actions:
      - send: Essa data ainda não chegou. Não se esqueça do ano.
    next: nascimento
