import type { Translation } from "../../i18n";
import { pt as kit } from "../../kit/texts/pt";
import { pt as audit } from "./audit";
import { pt as channels } from "./channels";
import type { en } from "./en";
import { pt as hours } from "./hours";
import { pt as keys } from "./keys";
import { pt as queues } from "./queues";
import { pt as users } from "./users";
import { pt as webhooks } from "./webhooks";

export const pt: Translation<typeof en> = {
  ...kit,
  title: "Ajustes",
  groups: {
    service: "Atendimento",
    team: "Equipe",
    system: "Sistema",
  },
  roles: {
    attendant: "Atendente",
    attendantHint: "Atende os clientes das suas filas.",
    supervisor: "Supervisor",
    supervisorHint: "Também acompanha a equipe e intervém nos tickets.",
    admin: "Administrador",
    adminHint: "Vê e altera tudo.",
  },
  ...channels,
  ...queues,
  ...hours,
  ...users,
  replies: {
    title: "Respostas prontas",
    about: "Textos que os atendentes inserem digitando / na conversa.",
    add: "Nova resposta",
    empty: "Ainda não há respostas prontas",
    emptyHint: "Guarde o que sua equipe digita todo dia, como uma saudação ou seu endereço.",
    shortcut: "Atalho",
    shortcutHint: "O que digitar depois da barra. Não muda depois.",
    text: "Texto",
    textHint: "{name} vira o primeiro nome do cliente, e {attendant}, o do atendente.",
    example: "Ex.: Olá, {name}! Aqui é {attendant}. Como posso ajudar?",
  },
  breaks: {
    title: "Pausas",
    about: "Os motivos que um atendente pode escolher ao se ausentar.",
    add: "Nova pausa",
    empty: "Ainda não há motivos de pausa",
    emptyHint: "Cadastre alguns, como almoço ou reunião, para saber por que alguém se ausentou.",
    example: "Almoço",
  },
  ...keys,
  ...webhooks,
  ...audit,
  problems: {
    "bad-email": "Informe um e-mail válido.",
    "bad-name": "O nome é longo demais ou tem caracteres não permitidos.",
    "bad-capacity": "Informe um número de 0 a 1000.",
    "open-tickets": "Ainda há tickets abertos. Encerre-os ou transfira-os primeiro.",
    "restricted-history":
      "Excluir esta fila revelaria as conversas antigas dela. Mantenha-a sem atendentes, ou retire a restrição primeiro.",
  },
};
