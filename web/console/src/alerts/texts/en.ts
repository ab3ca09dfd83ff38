export const en = {
  title: "Alerts",
  hint: "Most alerts close when their cause ends. One that you close opens again if its cause is met again.",
  review_one: "Review",
  review_other: "See all {{count}}",
  close: "Close",
  resolve: "Mark as resolved",
  open: "Open",
  none: "Nothing needs attention",
  resolved: "Resolved lately",
  raised: "Opened {{ago}}",
  lasted: "Resolved {{ago}}, after {{duration}}",
  ways: {
    title: "Beyond the console",
    about: "These are settings of the server.",
    test: "Send a test alert",
    on: "On",
    off: "Not set up",
    sent: "Test sent",
    failed: "Test failed",
    email: {
      title: "Email",
      about: "By your mail server.",
    },
    webhook: {
      title: "Webhook",
      about: "Slack, Discord, Google Chat or a system of yours.",
    },
    heartbeat: {
      title: "Heartbeat",
      about: "A monitor elsewhere tells you if flowai goes silent.",
    },
  },
  places: {
    channels: "Open channels",
    webhooks: "Open webhooks",
    templates: "Open templates",
    endpoints: "Open forms",
    providers: "Open providers",
    cost: "Open costs",
    tools: "Open tools",
    letters: "Open dead letters",
    map: "Open the map",
    alerts: "Open alerts",
  },
  kinds: {
    paused: {
      title: "The channel {{channel}} is paused.",
      remedy: "Its replies wait until Meta takes them again. Check its access token and its account.",
    },
    undelivered: {
      title: "Meta is not delivering the messages of {{channel}}.",
      remedy: "Check the account and its payment method in WhatsApp Manager.",
    },
    comments: {
      title: "The comments of {{channel}} are waiting.",
      remedy: "Check the channel’s access token.",
    },
    token: {
      title: "The access token of {{channel}} expires on {{expiresAt}}.",
      remedy: "Give the channel a new one before then. A system user’s can be made never to expire.",
    },
    "token-refused": {
      title: "Meta refuses the access token of {{channel}}.",
      remedy: "Nothing can be sent until the channel has a new one.",
    },
    "token-refresh": {
      title: "The access token of {{channel}} cannot be renewed.",
      remedy: "Log in to Instagram again, and give the channel the new token.",
    },
    account: {
      title: "Meta has bad news of a WhatsApp Business Account.",
      remedy: "Read it in WhatsApp Manager.",
    },
    template: {
      title: "Meta has stopped the template {{subject}}.",
      remedy: "Messages that use it are refused. Edit it, or use another.",
    },
    form: {
      title: "Meta finds a WhatsApp form unhealthy.",
      remedy: "Check its endpoint, and the tools that it calls.",
    },
    webhook: {
      title: "The webhook {{subject}} is failing.",
      remedy: "Its events wait for up to a day. Check the system that receives them.",
    },
    "llm-account": {
      title: "A model provider refuses our calls.",
      remedy: "Check its key and its credit.",
    },
    "llm-budget": {
      title: "A daily limit on AI costs has been reached.",
      remedy: "Agents fall back until tomorrow, unless you raise it.",
    },
    tool: {
      title: "The tool {{subject}} has failed in {{failed}} of its latest {{runs}} calls.",
      remedy: "Check the system that it calls, and its credentials.",
    },
    "dead-letters": {
      title_one: "There is {{count}} dead letter.",
      title_other: "There are {{count}} dead letters.",
      remedy: "A customer may be without an answer. Read the cause, then replay or discard.",
    },
    lag: {
      title: "The group {{subject}} is {{behind}} behind.",
      remedy: "See in the log of the role {{role}} what it waits for, or run more of it.",
    },
    role: {
      title: "No process runs the role {{subject}}.",
      remedy: "Its work is not being done. Start one, or see why it stopped.",
    },
    redis: {
      title: "Redis is not taking new messages.",
      remedy: "See that it runs and has memory and disk space. The command flowai doctor says more.",
    },
    "redis-memory": {
      title: "Redis uses {{percent}}% of its memory.",
      remedy: "When it is full, new messages are refused. Look for a backlog, or give it more.",
    },
    database: {
      title: "The database was out of reach.",
      remedy: "Messages waited in Redis meanwhile.",
    },
    backup: {
      title: "A scheduled backup was missed, or failed.",
      remedy: "Check where backups go, and make one with the command flowai backup.",
    },
    destination: {
      title: "Alerts cannot be sent by {{subject}}.",
      remedy: "Check {{setting}} on the server, and send a test alert.",
    },
  },
} as const;
