import type { Translation } from "../i18n";
import type { en } from "./en";

export const pt: Translation<typeof en> = {
  common: { retry: "Tentar de novo", cancel: "Cancelar", close: "Fechar", loading: "Carregando", confirm: "Confirmar" },
  roles: { admin: "Administrador", supervisor: "Supervisor", attendant: "Atendente" },
  presence: { online: "Online", break: "Em pausa", offline: "Offline" },
  channels: { whatsapp: "WhatsApp", instagram: "Instagram", webchat: "Chat do site" },
  failures: {
    title: "Não foi possível carregar",
    unexpected: "Algo deu errado. Tente de novo.",
    unreachable: "O servidor não respondeu. Verifique sua conexão.",
    unavailable: "O servidor está com problemas. Tente de novo em instantes.",
    missing: "Isto não existe mais, ou você não tem acesso.",
    tooLarge: "Grande demais para enviar.",
  },
  problems: {
    "bad-login": "E-mail ou senha incorretos.",
    throttled: "Muitas tentativas. Aguarde alguns minutos e tente de novo.",
    "bad-link": "Este link já foi usado ou expirou.",
    "weak-password": "Escolha uma senha mais longa ou mais difícil de adivinhar.",
    "email-taken": "Outro usuário já tem este e-mail.",
    "last-admin": "É preciso haver ao menos um administrador ativo.",
    forbidden: "Seu perfil não permite fazer isso.",
    "unknown-break": "Esta pausa não existe mais.",
  },
};
