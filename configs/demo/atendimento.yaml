# Respostas prontas: no console, digite / e o nome.
kind: CannedReply
name: ola
text: Olá, {name}! Aqui é {attendant}, da Clínica Ipê Amarelo. Como posso ajudar?
---
kind: CannedReply
name: momento
text: Só um momento, {name}. Vou verificar e já volto.
---
kind: CannedReply
name: documentos
text: No dia da consulta, traga um documento com foto, a carteirinha do convênio e os seus exames recentes.
---
kind: CannedReply
name: endereco
text: Ficamos na Rua dos Ipês, 120, Centro.
---
kind: CannedReply
name: tchau
text: Posso ajudar em algo mais, {name}? Se não, desejo um ótimo dia!
---
# Quem está em pausa não recebe novos atendimentos.
kind: Break
name: almoco
title: Almoço
---
kind: Break
name: cafe
title: Café
---
kind: Break
name: reuniao
title: Reunião
