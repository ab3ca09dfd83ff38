kind: Flow
name: agendamento
start: dia
variables:
  dia: ""
  vagas: []
  vaga: null
  nome: ""
  cpf: ""
  nascimento: ""
  protocolo: ""
sensitive: [cpf, nascimento]
expiry: {after: 30m, next: desistiu}
blocks:
  dia:
    actions:
      - send:
          text: Para qual dia?
          listLabel: Ver dias
          options:
            # Dos próximos sete dias, aqueles em que a clínica abre.
            from: >-
              filter(map([1, 2, 3, 4, 5, 6, 7], dateOf(addTime(now, string(#) + "d"))),
              isOpen("recepcao", # + "T09:00:00"))
            label: formatDate(item, "short")
            description: formatDate(item, "weekday")
    input: {type: choice, save: dia}
    next: horario

  horario:
    actions:
      - tool: {name: listar-vagas, with: {dia: dia}, pick: result.vagas, save: vagas}
      - send:
          text: 'Estes são os horários livres em {{ formatDate(dia, "long") }}:'
          listLabel: Ver horários
          options:
            from: vagas
            label: item.hora
            description: item.medico + ", " + formatMoney(item.preco)
            value: item.id
            onEmpty: lotado
    input: {type: choice, save: vaga}
    outputConditions:
      - {when: nome != "", next: conferir}
    next: cadastro

  lotado:
    actions:
      - send: Esse dia já está lotado.
    next: dia

  cadastro:
    subflow:
      flow: cadastro
      save: {nome: nome, cpf: cpf, nascimento: nascimento}
    outputConditions:
      - {when: nascimento == "", next: desistiu}
    next: conferir

  conferir:
    actions:
      - send:
          text: |-
            Confira, por favor:
            {{ nome }}, com {{ vaga.medico }}
            {{ formatDate(dia, "weekday") }}, {{ formatDate(dia, "short") }}, às {{ vaga.hora }}
            Valor: {{ formatMoney(vaga.preco) }}
          buttons:
            - {id: marcar, title: Pode marcar}
            - {id: trocar, title: Outro horário}
            - {id: desistir, title: Desistir}
    input: {type: choice}
    outputConditions:
      - {when: input.choice == "marcar", next: marcar}
      - {when: input.choice == "trocar", next: dia}
    next: desistiu

  marcar:
    actions:
      - tool:
          name: marcar-consulta
          with: {vaga: vaga.id, nome: nome, cpf: cpf, nascimento: nascimento}
          pick: result.protocolo
          save: protocolo
          onError: falhou
      - contact:
          addTags: [paciente]
          fields:
            consulta: >-
              {protocolo: protocolo, dia: dia, hora: vaga.hora, medico: vaga.medico,
              lembrete: addTime(dia + "T10:00:00", "-1d")}
      - recordEvent: {name: consulta_marcada, properties: {medico: vaga.medico, valor: vaga.preco}}
      - send: "Consulta marcada! ✅ Seu protocolo é {{ protocolo }}."

  falhou:
    outputConditions:
      - {when: error.status == 409, next: ocupado}
    next: sem_resposta

  ocupado:
    actions:
      - send: Alguém acabou de ocupar esse horário.
    next: horario

  sem_resposta:
    actions:
      - send: Nossa agenda não respondeu, e não sei se a consulta foi marcada. A recepção vai conferir para você.
    subflow:
      flow: retorno
      with: {assunto: '"Conferir a consulta de " + formatDate(dia, "short") + " às " + vaga.hora'}

  desistiu:
    actions:
      - recordEvent: agendamento_abandonado
      - send: Nada foi marcado. Podemos recomeçar quando você quiser.
