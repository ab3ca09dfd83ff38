# dev@flowai.example é o usuário que `flowai dev` cria. Fique online no console
# e escreva "atendente" para o bot.
kind: Queue
name: recepcao
title: Recepção
members: [dev@flowai.example]
preferLast: true
answerTimeout: 5m
idleTimeout: 2h
firstResponseTarget: 3m
resolutionTarget: 1h
tags: [agendamento, convênio, exame, dúvida, reclamação]
leaveKeywords: [sair, menu, cancelar]
messages:
  position: Você é o nº {position} da fila. Para desistir, digite "sair".
  left: Tudo bem, você saiu da fila.
  idle: Como não tivemos resposta, encerramos este atendimento.
survey:
  question: De 1 a 5, que nota você dá a este atendimento?
  thanks: Agradecemos a sua avaliação!
---
# Recebe transferências da recepção. O que se diz aqui só os membros e os
# administradores leem, e cada atendente escolhe o que vai atender.
kind: Queue
name: financeiro
title: Financeiro
members: [dev@flowai.example]
restricted: true
rule: manual
hours: recepcao
tags: [reembolso, nota fiscal, cobrança]
requireTag: true
leaveKeywords: [sair, menu, cancelar]
messages:
  position: Você é o nº {position} da fila do financeiro. Para desistir, digite "sair".
  closed: O financeiro está fechado agora, e responde por aqui assim que abrir.
  left: Tudo bem, você saiu da fila.
