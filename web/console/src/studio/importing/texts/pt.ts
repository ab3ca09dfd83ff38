import type { Translation } from "../../../i18n";
import type { en } from "./en";

export const pt: Translation<typeof en> = {
  title: "Importar bots",
  about: "Traga bots do Blip Builder ou do Typebot. Nada do que você já tem é alterado.",
  files: {
    title: "Arquivos",
    drop: "Solte aqui os arquivos exportados, ou escolha-os",
    hint: "Os arquivos .json que o Blip ou o Typebot exporta. Envie juntos os bots que levam uns aos outros.",
    remove: "Remover {{name}}",
    refused: "Não é possível importar estes arquivos",
    tooLarge: "Os arquivos de uma importação podem somar até {{size}}.",
  },
  values: {
    title: "Valores que os arquivos não trazem",
    about: "Você pode deixar qualquer um em branco e resolver depois, no fluxo ou nas ferramentas dele.",
    usedIn: "Usado em {{files}}",
  },
  made: {
    before: "O que será criado",
    after: "O que foi criado",
    from: "Do {{format}}: {{file}}",
    blocks_one: "{{count}} bloco",
    blocks_other: "{{count}} blocos",
    todo_one: "{{count}} pendência",
    todo_other: "{{count}} pendências",
    draft: "Rascunho",
    published: "Publicado",
    whyPublished: "Um fluxo ao qual outro leva já entra publicado. Nenhum canal o usa até você escolher.",
    kept: "Já existe, e fica como está",
    open: "Abrir",
    openNamed: "Abrir {{name}}",
    Tool: "Ferramenta",
    Agent: "Agente de IA",
    Queue: "Fila",
  },
  findings: {
    todo: "O que fica para você fazer",
    todoAbout: "Cada pendência fica marcada no seu bloco, no editor. Os detalhes estão em inglês.",
    notes: "O que funciona de outro jeito",
    notesAbout: "Só para você saber: não há nada a fazer. Os detalhes estão em inglês.",
    none: "Tudo é aproveitado.",
    where: "Em {{file}}: {{place}}",
    more: "Mostrar todos os {{count}}",
  },
  run_one: "Importar {{count}} fluxo",
  run_other: "Importar {{count}} fluxos",
  done: "Importação concluída. Teste cada fluxo no editor, publique-o e depois escolha-o em um canal.",
  again: "Importar mais",
  problems: {
    "import-overtaken": "Alguém acabou de usar um dos nomes, e nada foi importado. Tente de novo.",
  },
};
