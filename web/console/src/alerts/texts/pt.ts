import type { Translation } from "../../i18n";
import type { en } from "./en";

export const pt: Translation<typeof en> = {
  title: "Alertas",
  hint: "A maioria dos alertas fecha quando a causa termina. Um que você fechar reabre se a causa voltar a ocorrer.",
  review_one: "Ver",
  review_other: "Ver os {{count}}",
  close: "Fechar",
  resolve: "Marcar como resolvido",
  open: "Abertos",
  none: "Nada precisa de atenção",
  resolved: "Resolvidos recentemente",
  raised: "Aberto {{ago}}",
  lasted: "Resolvido {{ago}}, após {{duration}}",
  ways: {
    title: "Fora do console",
    about: "São configurações do servidor.",
    test: "Enviar um alerta de teste",
    on: "Ativo",
    off: "Não configurado",
    sent: "Teste enviado",
    failed: "O teste falhou",
    email: {
      title: "E-mail",
      about: "Pelo seu servidor de e-mail.",
    },
    webhook: {
      title: "Webhook",
      about: "Slack, Discord, Google Chat ou um sistema seu.",
    },
    heartbeat: {
      title: "Sinal de vida",
      about: "Um monitor externo avisa se o flowai ficar em silêncio.",
    },
  },
  places: {
    channels: "Abrir canais",
    webhooks: "Abrir webhooks",
    templates: "Abrir modelos",
    endpoints: "Abrir formulários",
    providers: "Abrir provedores",
    cost: "Abrir custos",
    tools: "Abrir ferramentas",
    letters: "Abrir eventos com falha",
    map: "Abrir o mapa",
    alerts: "Abrir alertas",
  },
  kinds: {
    paused: {
      title: "O canal {{channel}} está pausado.",
      remedy: "As respostas aguardam até a Meta voltar a aceitá-las. Confira o token de acesso e a conta.",
    },
    undelivered: {
      title: "A Meta não está entregando as mensagens de {{channel}}.",
      remedy: "Confira a conta e a forma de pagamento no Gerenciador do WhatsApp.",
    },
    comments: {
      title: "Os comentários de {{channel}} estão aguardando.",
      remedy: "Confira o token de acesso do canal.",
    },
    token: {
      title: "O token de acesso de {{channel}} expira em {{expiresAt}}.",
      remedy: "Cadastre um novo no canal antes disso. O de um usuário do sistema pode ser criado sem validade.",
    },
    "token-refused": {
      title: "A Meta recusa o token de acesso de {{channel}}.",
      remedy: "Nada pode ser enviado até o canal receber um novo.",
    },
    "token-refresh": {
      title: "O token de acesso de {{channel}} não pode ser renovado.",
      remedy: "Entre de novo no Instagram e cadastre o novo token no canal.",
    },
    account: {
      title: "A Meta apontou um problema em uma conta do WhatsApp Business.",
      remedy: "Veja no Gerenciador do WhatsApp.",
    },
    template: {
      title: "A Meta suspendeu o modelo {{subject}}.",
      remedy: "As mensagens que o usam são recusadas. Edite-o ou use outro.",
    },
    form: {
      title: "A Meta detectou problemas em um formulário do WhatsApp.",
      remedy: "Confira o endpoint e as ferramentas que ele chama.",
    },
    webhook: {
      title: "O webhook {{subject}} está falhando.",
      remedy: "Os eventos aguardam por até um dia. Confira o sistema que os recebe.",
    },
    "llm-account": {
      title: "Um provedor de modelos recusa nossas chamadas.",
      remedy: "Confira a chave e o saldo.",
    },
    "llm-budget": {
      title: "Um limite diário de custo de IA foi atingido.",
      remedy: "Os agentes usam a alternativa até amanhã, a menos que você o aumente.",
    },
    tool: {
      title: "A ferramenta {{subject}} falhou em {{failed}} das últimas {{runs}} chamadas.",
      remedy: "Confira o sistema que ela chama e as credenciais.",
    },
    "dead-letters": {
      title_one: "Há {{count}} evento com falha.",
      title_other: "Há {{count}} eventos com falha.",
      remedy: "Um cliente pode estar sem resposta. Leia a causa e reprocesse ou descarte.",
    },
    lag: {
      title: "O grupo {{subject}} está {{behind}} atrasado.",
      remedy: "Veja no log do papel {{role}} o que ele aguarda, ou execute mais réplicas.",
    },
    role: {
      title: "Nenhum processo executa o papel {{subject}}.",
      remedy: "O trabalho dele não está sendo feito. Inicie um, ou veja por que parou.",
    },
    redis: {
      title: "O Redis não está aceitando novas mensagens.",
      remedy: "Veja se ele está no ar e tem memória e disco. O comando flowai doctor diz mais.",
    },
    "redis-memory": {
      title: "O Redis usa {{percent}}% da memória.",
      remedy: "Quando encher, novas mensagens serão recusadas. Procure trabalho acumulado, ou aumente a memória.",
    },
    database: {
      title: "O banco de dados ficou inacessível.",
      remedy: "Nesse período, as mensagens aguardaram no Redis.",
    },
    backup: {
      title: "Um backup agendado não ocorreu, ou falhou.",
      remedy: "Confira o destino dos backups e faça um com o comando flowai backup.",
    },
    destination: {
      title: "Os alertas não podem ser enviados por {{subject}}.",
      remedy: "Confira {{setting}} no servidor e envie um alerta de teste.",
    },
  },
};
