# A recepção de uma clínica fictícia. Cada assunto do menu é um subfluxo.
# A consulta marcada fica nos campos do contato, e por isso dura mais que a sessão.
kind: Flow
name: clinica
start: saudacao
variables:
  atendido: false
# Valem em qualquer ponto da conversa, inclusive dentro dos subfluxos.
commands:
  - {keywords: [menu, início], next: menu}
  - {keywords: [atendente, humano, falar com atendente], next: atendente}
  - {keywords: [ligação, me liguem], next: ligacao}
  - {keywords: [sair, encerrar, tchau], next: despedida}
onError: erro
expiry: {after: 30m, next: repouso}
blocks:
  saudacao:
    actions:
      - send: Olá! Aqui é a recepção virtual da Clínica Ipê Amarelo. 🌼
    next: menu

  menu:
    actions:
      - send:
          text: '{{ atendido ? "Posso ajudar em algo mais?" : "Como posso ajudar?" }}'
          list: true
          buttons:
            - {id: agendar, title: Agendar consulta}
            - {id: consulta, title: Minha consulta, description: Confirmar ou cancelar}
            - {id: duvidas, title: Dúvidas, description: "Horários, endereço e convênios"}
            - {id: assistente, title: Exames e pagamentos, description: Pergunte à nossa assistente de IA}
            - {id: atendente, title: Falar com atendente}
            - {id: despedida, title: Encerrar}
    input:
      type: choice
      retry: Não entendi. Escolha uma opção, ou digite o número dela.
      attempts: 3
      onInvalid: atendente
    leavingActions:
      - set: {atendido: true}
      - recordEvent: {name: menu, properties: {opcao: input.choice}}
    outputConditions:
      - {when: input.choice == "agendar", next: agendar}
      - {when: input.choice == "consulta", next: consulta}
      - {when: input.choice == "duvidas", next: duvidas}
      - {when: input.choice == "assistente", next: assistente}
      - {when: input.choice == "atendente", next: atendente}
    next: despedida

  agendar:
    entry: true
    actions:
      - set: {atendido: true}
    outputConditions:
      - {when: '(contact.fields.consulta?.dia ?? "") >= dateOf(now)', next: ja_marcada}
    next: agendamento

  ja_marcada:
    actions:
      - send: Você já tem uma consulta marcada. Para trocar de horário, cancele-a primeiro.
    next: consulta

  agendamento: {subflow: agendamento, next: continuar}
  consulta: {subflow: confirmacao, next: continuar}
  duvidas: {subflow: duvidas, next: continuar}
  ligacao: {subflow: retorno, next: continuar}

  assistente:
    actions:
      - send: >-
          Agora você fala com uma inteligência artificial. Pergunte sobre preparo de exames, resultados ou faturas.
          Se preferir uma pessoa, peça um atendente.
    input: {}
    next: ia

  # Os agentes estão em agentes.yaml. Se um deles chamar uma pessoa, o fluxo só continua quando ela finalizar.
  ia:
    type: agent
    agent: assistente
    leavingActions:
      - recordEvent: {name: assistente, properties: {por: input.by, desfecho: input.outcome}}
    outputConditions:
      - {when: input.outcome == "agendar", next: agendar}
      - {when: input.outcome == "idle", next: repouso}
      - {when: input.outcome == "left", next: desistiu}
    next: continuar

  # Com a fila longa, a recepção liga de volta. As filas estão em filas.yaml.
  atendente:
    outputConditions:
      - {when: queueWaiting("recepcao") >= 20, next: fila_cheia}
    next: recepcao

  fila_cheia:
    actions:
      - send: Nossa fila está longa agora.
    next: ligacao

  recepcao:
    type: humanAttendance
    queue: recepcao
    # Quem tem consulta hoje passa à frente.
    priority: 'contact.fields.consulta?.dia == dateOf(now) ? 10 : 0'
    actions:
      - when: len(queueOnline("recepcao")) > 0
        send: Certo! Vou chamar alguém da recepção.
      - when: len(queueOnline("recepcao")) == 0
        send: Ninguém da recepção está online agora, mas respondemos por aqui assim que possível.
    leavingActions:
      - recordEvent: {name: atendimento, properties: {motivo: input.outcome, etiquetas: input.tags}}
    outputConditions:
      - {when: input.outcome == "left", next: desistiu}
    next: repouso

  desistiu:
    actions:
      - send: Se preferir que a recepção ligue para você, digite "me liguem".
    next: continuar

  # Se o agendamento terminou por falta de resposta, o menu não insiste.
  continuar:
    actions:
      - set: {atendido: true}
    outputConditions:
      - {when: input.type == "timeout", next: repouso}
    next: menu

  erro:
    actions:
      - recordEvent: {name: erro, properties: {bloco: error.block}}
      - send: Desculpe, nosso sistema não respondeu. Tente de novo em alguns minutos, ou ligue para (11) 5550-0120.
    next: menu

  despedida:
    actions:
      - send: Até logo! Quando precisar, é só mandar uma mensagem.
    next: repouso

  # A sessão só fica aberta se houver um lembrete por enviar.
  repouso:
    outputConditions:
      - when: contact.fields.consulta != nil && minutesBetween(now, contact.fields.consulta.lembrete) > 0
        next: vespera

  vespera:
    actions:
      - set: {atendido: false}
      - wait: {until: contact.fields.consulta.lembrete, onMessage: saudacao}
      # Passadas 24 horas da última mensagem do cliente, o WhatsApp só entrega modelos aprovados.
      - when: channel.type == "whatsapp"
        send:
          template:
            name: lembrete_de_consulta
            language: pt_BR
            body: ['{{ formatDate(contact.fields.consulta.dia, "short") }}', "{{ contact.fields.consulta.hora }}"]
      # Os outros canais não têm modelos. O Instagram só entrega este texto dentro dessas 24 horas.
      - when: channel.type != "whatsapp"
        send: >-
          Lembrete: sua consulta é amanhã, {{ formatDate(contact.fields.consulta.dia, "short") }},
          às {{ contact.fields.consulta.hora }}. Responda para confirmar ou cancelar.
    input: {timeout: 1d}
    next: consulta
