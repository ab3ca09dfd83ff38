import type { Translation } from "../../i18n";
import type { en } from "./en";

export const pt: Translation<typeof en> = {
  title: "Avisos",
  about: "Lembretes e atualizações que os seus sistemas enviam, uma pessoa por vez.",
  views: { all: "Todos", failed: "Com falha", unanswered: "Sem resposta", answered: "Respondidos" },
  status: "Situação",
  reference: "Buscar pela referência",
  empty: "Nenhum aviso ainda",
  emptyHint: "O seu sistema envia um com POST /api/v1/notices e uma chave de API.",
  noMatch: "Nenhum aviso encontrado",
  statuses: {
    queued: "Na fila",
    sent: "Enviado",
    delivered: "Entregue",
    read: "Lido",
    answered: "Respondido",
    unanswered: "Sem resposta",
    failed: "Falhou",
  },
  attempts: "{{count}} tentativas",
  answer: "Resposta: {{text}}",
  select: "Selecionar o aviso para {{name}}",
  older: "Mostrar anteriores",
  retry: {
    chosen_one: "Reenviar 1",
    chosen_other: "Reenviar {{count}}",
    all: "Reenviar todos",
    question: "Reenviar estes avisos?",
    consequence: "Cada um vai com o texto original. Confira se nenhum lembrete é de um dia que já passou.",
    done: "Os avisos estão a caminho",
  },
};
