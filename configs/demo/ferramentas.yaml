# O sistema da clínica. Os endereços .example não existem: `flowai dev` e os
# testes respondem com o `sample` de cada ferramenta.
kind: Tool
name: listar-vagas
description: Os horários livres de um dia.
url: https://agenda.ipe-amarelo.example/vagas
parameters:
  dia: {required: true}
query: {dia: "{{ dia }}"}
sample:
  vagas:
    - {id: 101, hora: "08:30", medico: Dra. Helena Prado, preco: 180}
    - {id: 102, hora: "09:15", medico: Dr. Caio Nakamura, preco: 220}
    - {id: 103, hora: "10:00", medico: Dra. Helena Prado, preco: 180}
    - {id: 104, hora: "11:30", medico: Dr. Caio Nakamura, preco: 220}
---
kind: Tool
name: marcar-consulta
description: Reserva um horário. Responde 409 se alguém o ocupou antes.
method: POST
url: https://agenda.ipe-amarelo.example/consultas
parameters:
  vaga: {type: integer, required: true}
  nome: {required: true}
  cpf: {required: true}
  nascimento: {required: true}
body:
  vaga: "{{ vaga }}"
  paciente: {nome: "{{ nome }}", cpf: "{{ cpf }}", nascimento: "{{ nascimento }}"}
sample: {protocolo: IPE-2041}
---
kind: Tool
name: alterar-consulta
description: Confirma ou cancela uma consulta.
method: PATCH
url: https://agenda.ipe-amarelo.example/consultas/{{ protocolo }}
parameters:
  protocolo: {required: true}
  situacao: {required: true}
body: {situacao: "{{ situacao }}"}
retries: 2
sample: {ok: true}
---
kind: Tool
name: pedir-retorno
description: Põe um telefone na lista de ligações da recepção.
method: POST
url: https://agenda.ipe-amarelo.example/retornos
parameters:
  telefone: {required: true}
  assunto: {required: true}
body: {telefone: "{{ telefone }}", assunto: "{{ assunto }}"}
sample: {ok: true}
---
# As duas seguintes são dos agentes, que leem a descrição para decidir quando usá-las.
kind: Tool
name: buscar-resultados
description: Diz quais resultados de laboratório do paciente estão prontos, e o prazo dos outros.
url: https://agenda.ipe-amarelo.example/pacientes/{{ paciente }}/resultados
parameters:
  paciente: {required: true}
sample:
  resultados:
    - {exame: Hemograma, situacao: pronto}
    - {exame: Glicemia, situacao: em análise, prazo: 2 dias úteis}
---
kind: Tool
name: listar-faturas
description: As faturas do paciente, com valor e situação.
url: https://agenda.ipe-amarelo.example/pacientes/{{ paciente }}/faturas
parameters:
  paciente: {required: true}
sample:
  faturas:
    - {numero: F-3107, item: Consulta, valor: 180, situacao: paga}
    - {numero: F-3122, item: Hemograma e glicemia, valor: 64, situacao: em aberto}
