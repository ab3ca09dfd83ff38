import { type Edge, MarkerType, type Node } from "@xyflow/react";
import { type Group, type Survey, total } from "./survey";

export const stages = ["receive", "route", "answer", "send"] as const;

/** A role at one stage. A gateway has two cards, since a message passes it twice. */
export type Card = {
  /** Absent for the groups of other programs. */
  role?: string;
  replicas: number;
  /** The group by which conversations pass. A card that receives, or a wide one, has none. */
  main?: Group;
  others: Group[];
  /** Set for a card that has the picture's whole width. */
  wide?: boolean;
};

/** In pixels. picture.module.css gives the parts of a card the same heights. */
const size = { head: 38, main: 88, entrance: 34, row: 28, rim: 8, gap: 20, between: 46, margin: 16, titles: 40 };
export const leastWidth = 900;
const wideColumns = 3;
/** A role with more groups beside the way gets a wide card for them. */
const mostRows = 5;

function heightOf({ main, others, wide }: Card): number {
  const rows = wide ? Math.ceil(others.length / wideColumns) : others.length;
  return size.head + (wide ? 0 : main ? size.main : size.entrance) + (rows && rows * size.row + size.rim) + 2;
}

function cardsOf({ groups, processes }: Survey) {
  const card = (role = "", main?: Group): Card => ({
    role,
    main,
    replicas: processes.filter(({ roles }) => roles.includes(role)).length,
    others: groups.filter(({ stage, roles }) => stage === "beside" && roles.includes(role)),
  });
  const at = (stage: string) =>
    groups.filter((group) => group.stage === stage).map((main) => card(main.roles[0], main));
  const send = at("send").map((sender) => ({ ...sender, others: [] }));
  // The role with a wide card goes last, next to that card.
  const answer = at("answer").sort((a, b) => a.others.length - b.others.length);
  const crowded = answer.filter(({ others }) => others.length > mostRows);
  const foreign = groups.filter(({ roles }) => roles.length === 0);
  return {
    columns: {
      receive: send.map(({ role }) => card(role)),
      route: at("route"),
      answer: answer.map((one) => (crowded.includes(one) ? { ...one, others: [] } : one)),
      send,
    },
    wide: [
      ...crowded.map((one) => ({ ...one, main: undefined, wide: true })),
      ...(foreign.length > 0 ? [{ replicas: 0, others: foreign, wide: true }] : []),
    ] as Card[],
  };
}

/** Draws the way of a message from left to right, and below it the groups that are beside that way. */
export function layOut(survey: Survey, width: number): { nodes: Node[]; edges: Edge[]; height: number } {
  const { columns, wide } = cardsOf(survey);
  const cardWidth = Math.floor(Math.min((width - 2 * size.margin - 3 * size.between) / 4, 250));
  const between = (width - 2 * size.margin - 4 * cardWidth) / 3;
  const leftOf = (column: number) => Math.round(size.margin + column * (cardWidth + between));
  const stackHeight = (cards: Card[]) => cards.reduce((sum, card) => sum + heightOf(card) + size.gap, -size.gap);
  const tallest = Math.max(...Object.values(columns).map(stackHeight));

  const nodes: Node[] = [];
  const place = (id: string, type: string, data: Node["data"], x: number, y: number, width: number, height: number) =>
    nodes.push({ id, type, data, position: { x, y }, width, height, measured: { width, height } });
  stages.forEach((stage, column) => {
    place(stage, "stage", { stage }, leftOf(column), 0, cardWidth, size.titles);
    let y = size.titles + (tallest - stackHeight(columns[stage])) / 2;
    for (const card of columns[stage]) {
      place(`${stage} ${card.role}`, "card", card, leftOf(column), y, cardWidth, heightOf(card));
      y += heightOf(card) + size.gap;
    }
  });
  // A stream does not say who wrote to it, so lines from several roles meet before they reach one.
  const middle = size.titles + tallest / 2 - 3;
  place("in", "joint", {}, leftOf(1) - between * 0.45, middle, 6, 6);
  place("out", "joint", {}, leftOf(3) - between / 2 - 3, middle, 6, 6);

  let y = size.titles + tallest + size.gap + size.rim;
  for (const card of wide) {
    place(`beside ${card.role}`, "card", card, size.margin, y, width - 2 * size.margin, heightOf(card));
    y += heightOf(card) + size.gap;
  }
  return { nodes, edges: edgesOf(columns), height: y - size.gap + size.margin };
}

function edgesOf(columns: Record<(typeof stages)[number], Card[]>): Edge[] {
  const moving = (cards: Card[]) =>
    total(
      cards.flatMap(({ main }) => main ?? []),
      ({ rate }) => rate,
    ) > 0;
  const edge = (source: string, target: string, animated: boolean, state = "ok"): Edge => ({
    id: `${source} to ${target}`,
    source,
    target,
    animated,
    className: state,
  });
  const into = (stage: keyof typeof columns, source: string) =>
    columns[stage].map((card) => ({
      ...edge(source, `${stage} ${card.role}`, moving([card]), card.main?.state),
      markerEnd: { type: MarkerType.Arrow, color: "var(--muted)" },
    }));
  return [
    ...columns.receive.map(({ role, replicas }) => edge(`receive ${role}`, "in", false, replicas ? "ok" : "stopped")),
    ...into("route", "in"),
    ...into("answer", `route ${columns.route[0]?.role}`),
    ...columns.answer.map((card) =>
      edge(`answer ${card.role}`, "out", moving([card]) && moving(columns.send), card.replicas ? "ok" : "stopped"),
    ),
    ...into("send", "out"),
  ];
}
