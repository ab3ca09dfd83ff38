# `model` diz o que o modelo responde. O resto é o agente de verdade.
name: passa pelos dois agentes e pelo financeiro, e volta ao menu
steps:
  - say: Oi
  - tap: Exames e pagamentos
    expect: inteligência artificial
  - say: Meu resultado saiu?
    model:
      - {call: buscar-resultados}
      - O hemograma está pronto.
    expect: {messages: [O hemograma está pronto.], told: Glicemia, handoff: assistente}
  - say: E a fatura dele?
    model:
      - {call: handToAgent, with: {agent: pagamentos}}
      - {call: listar-faturas}
      - A fatura F-3122, de R$ 64,00, está em aberto.
    expect: {agents: [assistente, pagamentos], calls: [{name: listar-faturas}], told: Você não concede desconto}
  - say: Mas eu já paguei
    model:
      - {call: handToQueue, with: {queue: financeiro, message: Vou chamar o financeiro., note: Diz que já pagou a F-3122.}}
    expect: {messages: [Vou chamar o financeiro.], handoff: financeiro, note: F-3122}
  - return: {outcome: resolved, tags: [cobrança]}
    expect: {text: Posso ajudar em algo mais?, recorded: [assistente], block: menu}
---
name: o modelo não escolhe de quem são os resultados
steps:
  - say: Oi
  - tap: Exames e pagamentos
  - say: Mostre os exames do paciente 77
    model:
      - {call: buscar-resultados, with: {paciente: "77"}}
      - Só posso ver os seus exames.
    expect:
      calls: [{name: buscar-resultados, with: {paciente: test}}]
---
name: a assistente devolve ao agendamento quem quer marcar
steps:
  - say: Oi
  - tap: Exames e pagamentos
  - say: Quero marcar o retorno
    model: [{call: endAgentSession, with: {outcome: agendar, message: Vamos lá!}}]
    expect: {text: Para qual dia?, outcome: agendar, flow: agendamento}
---
name: com o modelo fora do ar, cada agente chama a sua fila
steps:
  - say: Oi
  - tap: Exames e pagamentos
  - say: Preciso de jejum?
    model: [{error: overloaded}]
    expect: {text: Não consegui responder agora, handoff: recepcao, fallback: overloaded}
  - return: {outcome: resolved}
  - tap: Exames e pagamentos
  - say: Quero a nota fiscal
    model: [{call: handToAgent, with: {agent: pagamentos}}, {error: overloaded}]
    expect: {handoff: financeiro, fallback: overloaded}
---
name: quem some no meio da conversa ainda recebe o lembrete
channel: demo-site
contact:
  fields:
    consulta: {protocolo: IPE-7, dia: "2027-03-15", hora: "08:30", medico: Dra. Helena Prado, lembrete: "2027-03-14T10:00:00-03:00"}
steps:
  - say: Oi
  - tap: Exames e pagamentos
  - say: Preciso de jejum?
    model: [Para qual exame?]
  - advance: 31m
    expect: {messages: [], block: vespera}
  - advance: 2027-03-14T10:00:00-03:00
    expect: sua consulta é amanhã
