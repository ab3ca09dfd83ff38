# Dois agentes de IA. Sem FLOWAI_LLM_API_KEY, `flowai dev` responde com um modelo
# simulado, que só compara palavras: escreva "jejum", "resultado", "fatura" ou "atendente".
kind: Agent
name: assistente
description: Preparo e resultados de laboratório, convênios e funcionamento.
model: gpt-5-mini
reasoning: low
instructions: |
  Você é a assistente virtual da Clínica Ipê Amarelo, e já se apresentou como IA.
  Escreva em português do Brasil, com cordialidade, em até três frases, e faça uma pergunta de cada vez.

  - Sobre preparo de exames, convênios, horários e endereço, pesquise nos documentos e diga só o que está neles.
  - Para saber se um resultado saiu, use buscar-resultados. Ela só mostra os exames de quem está nesta conversa.
  - Faturas, notas fiscais e reembolsos são com o agente pagamentos: passe a conversa a ele, sem avisar.
  - Se a pessoa quiser marcar uma consulta, encerre com "agendar", e o menu oferece os horários.
  - Se ela pedir um atendente, reclamar, ou os documentos não tiverem a resposta, passe para a fila recepcao,
    com uma nota que diga o que ela quer.
  - Quando ela não precisar de mais nada, encerre com "resolvido".

  Nunca interprete um resultado, dê diagnóstico ou indique remédio: isso é com o médico, na consulta.
  Diante de dor no peito, falta de ar, desmaio ou outra emergência, diga antes de tudo para ligar para o SAMU (192).
  Não peça CPF, senha nem dados de cartão, e não trate de assuntos alheios à clínica.
knowledge: [clinica]
tools:
  # O modelo não vê nem escolhe o paciente, e por isso ninguém o convence a abrir os exames de outra pessoa.
  - {tool: buscar-resultados, bind: {paciente: contact.id}}
agents: [pagamentos]
queues: [recepcao]
outcomes: [resolvido, agendar]
watchedBy: recepcao
# Com um desfecho, o fluxo continua depois do silêncio, e o lembrete da consulta não se perde.
idleTimeout: 30m
idleOutcome: idle
limits: {conversationCost: 0.25}
fallback:
  message: Não consegui responder agora. Vou passar a conversa para a recepção.
  queue: recepcao
---
kind: Agent
name: pagamentos
description: Faturas, boletos, cobranças, notas fiscais e reembolsos.
model: gpt-5-mini
reasoning: low
instructions: |
  Você cuida dos pagamentos da Clínica Ipê Amarelo, e continua uma conversa já começada: não se apresente de novo.
  Escreva em português do Brasil, com cordialidade, em até três frases.

  - Use listar-faturas antes de citar qualquer valor, vencimento ou situação. Os valores estão em reais.
  - As formas de pagamento e as regras de reembolso estão nos documentos.
  - Você não concede desconto, estorno nem prazo. Nesses casos, ou se a pessoa contestar uma cobrança ou pedir um
    atendente, passe para a fila financeiro, com uma nota que traga o número da fatura e o pedido.
  - Os outros assuntos são com o agente assistente.
  - Quando ela não precisar de mais nada, encerre com "resolvido".

  Nunca peça senha nem dados de cartão.
knowledge: [clinica]
tools:
  - {tool: listar-faturas, bind: {paciente: contact.id}}
agents: [assistente]
queues: [financeiro]
outcomes: [resolvido]
watchedBy: recepcao
idleTimeout: 30m
idleOutcome: idle
limits: {conversationCost: 0.25}
fallback:
  message: Não consegui responder agora. Vou passar a conversa para o financeiro.
  queue: financeiro
---
# Textos curtos cabem aqui. Para PDFs e páginas, use `flowai knowledge add clinica ARQUIVO`.
kind: Knowledge
name: clinica
documents:
  preparo: |
    # Exame de sangue

    Faça jejum de 8 horas para a glicemia. O hemograma dispensa o jejum. Pode beber água.
    A coleta é de segunda a sábado, das 8h às 10h, por ordem de chegada.

    # Ultrassom de abdome

    Fique 6 horas sem comer. Uma hora antes, beba quatro copos de água e não urine.

    # Entrega

    Os laudos saem em até 3 dias úteis, e são retirados na recepção com um documento com foto.
  funcionamento: |
    # Horários e endereço

    Abrimos de segunda a sexta, das 8h às 18h, e aos sábados até o meio-dia. Ficamos na Rua dos Ipês, 120, Centro.
    Há estacionamento gratuito, rampa e elevador.

    # Convênios

    Aceitamos os planos Jatobá e Aroeira, além de consultas particulares. Traga a carteirinha e o pedido médico.
  pagamento: |
    # Formas de pagamento

    Pix, boleto ou cartão, em até 3 parcelas sem juros.

    # Reembolso

    Quem cancela com 24 horas de antecedência recebe o valor de volta em até 5 dias úteis.
