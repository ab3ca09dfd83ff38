export const en = {
  title: "Studio",
  groups: { build: "Build", connect: "Connect" },
  flows: {
    title: "Flows",
    about: "The bots that answer your customers.",
    add: "New flow",
    empty: "No flows yet",
    emptyHint: "Start from a blank canvas or a ready-made bot, or bring yours from Blip or Typebot.",
  },
  tools: {
    title: "Tools",
    about: "Calls to your own systems, for flows and agents to use.",
    add: "New tool",
    empty: "No tools yet",
    emptyHint: "A tool lets a bot look up an order, book a slot or open a request in another system.",
  },
  comments: {
    title: "Comment triggers",
    about: "What happens when somebody comments on Instagram.",
    add: "New trigger",
    empty: "No comment triggers yet",
    emptyHint: "Answer a keyword in public or in private, start a flow, or hide what should not be seen.",
  },
  endpoints: {
    title: "Form endpoints",
    about: "What fills the screens of a WhatsApp Flow while the customer is in it.",
    add: "New endpoint",
    empty: "No form endpoints yet",
    emptyHint: "A WhatsApp Flow needs one only if its screens ask for data as they go.",
  },
} as const;
