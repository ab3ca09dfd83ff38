kind: Flow
name: confirmacao
start: procurar
variables:
  consulta: null
blocks:
  procurar:
    actions:
      - set: {consulta: contact.fields.consulta}
    outputConditions:
      - {when: consulta == nil || consulta.dia < dateOf(now), next: nenhuma}
    next: perguntar

  nenhuma:
    actions:
      - send: Você não tem nenhuma consulta marcada.

  perguntar:
    actions:
      - send:
          text: 'Sua consulta é em {{ formatDate(consulta.dia, "short") }}, às {{ consulta.hora }}, com {{ consulta.medico }}.'
          buttons:
            - {id: confirmar, title: Confirmar presença}
            - {id: cancelar, title: Cancelar consulta}
            - {id: voltar, title: Voltar}
    input: {type: choice}
    outputConditions:
      - {when: input.choice == "confirmar", next: confirmar}
      - {when: input.choice == "cancelar", next: cancelar}

  confirmar:
    actions:
      - tool: {name: alterar-consulta, with: {protocolo: consulta.protocolo, situacao: '"confirmada"'}}
      - recordEvent: consulta_confirmada
      - send: Presença confirmada! Chegue 15 minutos antes, com um documento com foto.

  cancelar:
    actions:
      - tool: {name: alterar-consulta, with: {protocolo: consulta.protocolo, situacao: '"cancelada"'}}
      - contact: {fields: {consulta: null}}
      - recordEvent: consulta_cancelada
      - send: Consulta cancelada. Obrigado por avisar.
