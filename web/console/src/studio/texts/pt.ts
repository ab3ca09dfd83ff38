import type { Translation } from "../../i18n";
import type { en } from "./en";

export const pt: Translation<typeof en> = {
  title: "Estúdio",
  groups: { build: "Criar", connect: "Conectar" },
  flows: {
    title: "Fluxos",
    about: "Os bots que atendem os seus clientes.",
    add: "Novo fluxo",
    empty: "Ainda não há fluxos",
    emptyHint: "Comece do zero ou de um bot pronto, ou traga o seu do Blip ou do Typebot.",
  },
  tools: {
    title: "Ferramentas",
    about: "Chamadas aos seus sistemas, para fluxos e agentes usarem.",
    add: "Nova ferramenta",
    empty: "Ainda não há ferramentas",
    emptyHint: "Com uma ferramenta, o bot consulta um pedido, reserva um horário ou abre um chamado em outro sistema.",
  },
  comments: {
    title: "Gatilhos de comentário",
    about: "O que acontece quando alguém comenta no Instagram.",
    add: "Novo gatilho",
    empty: "Ainda não há gatilhos de comentário",
    emptyHint:
      "Responda a uma palavra-chave em público ou no privado, inicie um fluxo ou oculte o que não deve aparecer.",
  },
  endpoints: {
    title: "Endpoints de formulário",
    about: "O que preenche as telas de um WhatsApp Flow enquanto o cliente está nele.",
    add: "Novo endpoint",
    empty: "Ainda não há endpoints de formulário",
    emptyHint: "Um WhatsApp Flow só precisa de um se as suas telas pedirem dados pelo caminho.",
  },
};
