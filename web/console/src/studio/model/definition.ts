// A flow as docs/flows.md describes it, with every short form written out (see shorthand.ts).

/** Text in one is an expression; any other value is taken as it is. */
export type Values = Record<string, unknown>;

export interface Definition {
  start: string;
  locale?: string;
  timezone?: string;
  variables?: Values;
  sensitive?: string[];
  expiry?: { after: string; next?: string };
  onError?: string;
  commands?: Command[];
  globalActions?: Action[];
  closingActions?: Action[];
  note?: string;
  todo?: string[];
  blocks: Record<string, Block>;
}

export interface Command {
  keywords?: string[];
  when?: string;
  next: string;
}

export interface Position {
  x: number;
  y: number;
}

export interface Block {
  title?: string;
  note?: string;
  todo?: string[];
  type?: "humanAttendance" | "agent";
  queue?: string;
  priority?: string;
  agent?: string;
  entry?: boolean;
  actions?: Action[];
  input?: Input;
  event?: EventWait;
  subflow?: Transfer & { save?: Record<string, string> };
  leavingActions?: Action[];
  outputConditions?: { when: string; next: string }[];
  next?: string;
  split?: { weight: number; next: string }[];
  jump?: Transfer;
  onError?: string;
  position?: Position;
}

export interface Transfer {
  flow: string;
  block?: string;
  with?: Values;
}

export interface Input {
  type?: string;
  save?: string;
  pattern?: string;
  min?: number;
  max?: number;
  retry?: string;
  attempts?: number;
  onInvalid?: string;
  timeout?: string;
  onTimeout?: string;
  continueOnTimeout?: boolean;
  valid?: string;
  asTyped?: boolean;
  ignoreCommands?: boolean;
}

export interface EventWait {
  key: string;
  save?: string;
  timeout?: string;
  onTimeout?: string;
  reply?: string;
  onMessage?: string;
}

/** Exactly one field besides `when` is set. */
export interface Action {
  when?: string;
  send?: Send;
  set?: Values;
  contact?: { name?: string; fields?: Values; addTags?: string[]; removeTags?: string[] };
  recordEvent?: { name: string; properties?: Values };
  tool?: { name: string; with?: Values; save?: string; pick?: string; saveStatus?: string; onError?: string };
  script?: { source: string; with?: Values; save?: string; onError?: string };
  wait?: { for?: string; until?: string; reply?: string; onMessage?: string };
}

export interface Send {
  text?: string;
  header?: string;
  footer?: string;
  preview?: boolean;
  media?: Media;
  buttons?: Button[];
  options?: { from: string; label?: string; value?: string; description?: string; onEmpty?: string };
  list?: boolean;
  listLabel?: string;
  link?: Link;
  cards?: Card[];
  location?: { latitude: string; longitude: string; name?: string; address?: string };
  template?: Template;
  form?: { flowId: string; button: string; screen?: string; token?: string; data?: Values };
  contacts?: { name: string; phone?: string; email?: string }[];
  pix?: { code: string; amount?: string; item?: string; merchant?: string; key?: string };
  reaction?: string;
  quote?: boolean;
  expires?: string;
  pause?: string;
  typing?: boolean;
}

export interface Button {
  id?: string;
  title: string;
  description?: string;
  value?: string;
}

export interface Link {
  url: string;
  title: string;
}

export interface Card {
  title: string;
  text?: string;
  imageUrl?: string;
  buttons?: Button[];
  link?: Link;
}

export interface Media {
  kind: string;
  url?: string;
  fileId?: string;
  filename?: string;
  voice?: boolean;
}

export interface Template {
  name: string;
  language: string;
  header?: { name?: string; text: string }[];
  headerMedia?: Media;
  body?: { name?: string; text: string }[];
  buttons?: { payload?: string; url?: string }[];
}
