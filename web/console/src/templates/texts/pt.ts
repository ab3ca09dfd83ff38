import type { Translation } from "../../i18n";
import type { en } from "./en";

export const pt: Translation<typeof en> = {
  "list": {
    "title": "Modelos",
    "about": "Após 24 horas de silêncio, o WhatsApp só entrega mensagens aprovadas pela Meta.",
    "sync": "Sincronizar",
    "synced_one": "A Meta tem {{count}} modelo.",
    "synced_other": "A Meta tem {{count}} modelos.",
    "add": "Novo modelo",
    "channel": "Canal",
    "search": "Buscar por nome ou texto",
    "status": "Situação",
    "anyStatus": "Qualquer situação",
    "empty": "Ainda não há modelos",
    "emptyHint": "Sincronize para trazer os que estão na Meta, ou escreva um novo.",
    "noMatch": "Nenhum modelo encontrado",
    "more": "Mostrar mais",
    "close": "Fechar",
    "noChannel": "Ainda não há número de WhatsApp",
    "noChannelHint": "Os modelos pertencem a um número. Um administrador conecta um nas configurações.",
    "connect": "Conectar um número",
    "moving": "A Meta vai mudá-lo para {{category}}",
    "reason": "Motivo da Meta: {{reason}}",
    "copy": "Partir de uma cópia",
    "delete": "Excluir",
    "deleteQuestion": "Excluir {{name}}?",
    "deleteHint": "Ele é excluído na Meta, neste idioma. Fluxos, campanhas e avisos que o usam não poderão mais enviá-lo.",
    "deleted": "Modelo excluído."
  },
  "editor": {
    "title": "Novo modelo",
    "about": "As regras da Meta são conferidas enquanto você escreve. Depois, a Meta analisa o modelo.",
    "name": "Nome",
    "nameHint": "Os clientes não o veem.",
    "category": "Categoria",
    "marketingHint": "Ofertas, novidades e convites.",
    "utilityHint": "Sobre um pedido ou agendamento, sem oferta.",
    "language": "Idioma",
    "mend": "Não foi enviado. Corrija os campos em vermelho.",
    "cancel": "Cancelar",
    "submit": "Enviar para análise",
    "submitted": "Enviado à Meta."
  },
  "content": {
    "title": "Mensagem",
    "header": "Cabeçalho",
    "headerText": "Texto do cabeçalho",
    "file": "Arquivo de exemplo",
    "fileHint": "Serve para a análise da Meta. Cada envio traz o seu próprio arquivo.",
    "chooseFile": "Escolha um arquivo",
    "body": "Corpo",
    "bodyHint": "*negrito*, _itálico_ e variáveis para o que muda de pessoa para pessoa.",
    "addVariable": "Inserir variável",
    "example": "Exemplo de {{name}}",
    "footer": "Rodapé (opcional)"
  },
  "buttons": {
    "title": "Botões",
    "add": "Adicionar botão",
    "none": "Com botões, as pessoas respondem com um toque.",
    "remove": "Remover o botão",
    "url": "Endereço",
    "urlExample": "Exemplo da variável",
    "phone": "Telefone, com DDI",
    "code": "Exemplo do código a copiar"
  },
  "phone": {
    "title": "Prévia",
    "empty": "Sua mensagem aparece aqui.",
    "more": "Ver todas as opções"
  },
  "templateWords": {
    "status": {
      "APPROVED": "Aprovado",
      "PENDING": "Em análise",
      "IN_APPEAL": "Em recurso",
      "REJECTED": "Rejeitado",
      "PAUSED": "Pausado",
      "DISABLED": "Desativado",
      "ARCHIVED": "Arquivado",
      "UNKNOWN": "Não sincronizado"
    },
    "category": {
      "MARKETING": "Marketing",
      "UTILITY": "Utilidade",
      "AUTHENTICATION": "Autenticação"
    },
    "quality": {
      "GREEN": "Qualidade alta",
      "YELLOW": "Qualidade média",
      "RED": "Qualidade baixa"
    },
    "format": {
      "NONE": "Nenhum",
      "TEXT": "Texto",
      "IMAGE": "Imagem",
      "VIDEO": "Vídeo",
      "DOCUMENT": "Documento",
      "LOCATION": "Localização"
    },
    "button": {
      "QUICK_REPLY": "Resposta rápida",
      "URL": "Link",
      "PHONE_NUMBER": "Ligação",
      "COPY_CODE": "Copiar código"
    }
  },
  "templateRules": {
    "name": "Use só letras sem acento, números e _.",
    "taken": "Já existe um modelo com este nome e idioma.",
    "required": "Preencha este campo.",
    "length": "Está mais longo do que a Meta permite.",
    "example": "A Meta exige um exemplo.",
    "file": "A Meta exige um arquivo de exemplo.",
    "footer-variable": "O rodapé não aceita variáveis.",
    "header-variables": "O cabeçalho aceita no máximo uma variável.",
    "edge-variable": "O texto não pode começar nem terminar com uma variável.",
    "touching-variables": "Ponha algum texto entre duas variáveis.",
    "braces": "Uma variável precisa de duas chaves de cada lado.",
    "variable-name": "As variáveis são todas números, ou todas nomes em minúsculas, sem espaços nem acentos.",
    "variable-sequence": "Numere as variáveis a partir de 1, sem pular.",
    "button-count": "Um modelo tem até 10 botões.",
    "button-limit": "Um modelo tem até dois links, uma ligação e um código.",
    "button-order": "As respostas rápidas devem ficar juntas.",
    "url": "Comece com https://.",
    "url-variable": "O endereço aceita uma variável, no final."
  },
  "problems": {
    "example-type": "Escolha um arquivo JPEG, PNG, MP4 ou PDF.",
    "example-size": "Uma imagem pode ter 5 MB, e um vídeo ou PDF, 16 MB."
  }
};
