import { IconAlertCircle, IconAlertTriangle, IconFlag, IconNote } from "@tabler/icons-react";
import { Handle, type NodeProps, Position } from "@xyflow/react";
import { memo } from "react";
import { useShallow } from "zustand/react/shallow";
import { blockOf } from "../builder/findings";
import { useStudio } from "../builder/store";
import type { Block, Definition } from "../model/definition";
import { type Exit, entrancesOf } from "../model/exits";
import { type Line, outlineOf, sizes } from "../model/outline";
import { type Port, portsOf } from "../model/ports";
import { useT } from "../texts";
import classes from "./block.module.css";
import type { BlockNode } from "./graph";
import { kinds } from "./kinds";

export function BlockCard({ data }: NodeProps<BlockNode>) {
  return <Card {...data} />;
}

// Dragging changes a node's props at every frame, but not these.
const Card = memo(function Card({ name, block }: { name: string; block: Block }) {
  const { kind, lines, portsTop } = outlineOf(block);
  const { Mark, family } = kinds[kind];
  const ports = portsOf(block);
  const lit = useStudio(({ marks }) =>
    marks.current === name ? "current" : marks.visited?.includes(name) ? "visited" : undefined,
  );
  const faulty = useStudio(({ findings }) =>
    findings.some((finding) => finding.level === "error" && blockOf(finding) === name),
  );
  return (
    <div
      className={classes.card}
      data-block={name}
      data-family={kind === "agent" ? "ai" : family}
      data-lit={lit}
      data-faulty={faulty || undefined}
    >
      <Tabs name={name} entry={block.entry} />
      <Handle type="target" position={Position.Left} isConnectable={false} className={classes.inlet} />
      <div className={classes.body} style={{ height: portsTop }}>
        <div className={classes.head}>
          <Mark size={16} aria-hidden />
          <span className={classes.title}>{block.title || name}</span>
          <Signs name={name} block={block} faulty={faulty} />
        </div>
        {lines.map((line, i) => (
          <Summary key={i} {...line} inputType={block.input?.type} />
        ))}
      </div>
      {ports.map((port) => (
        <PortRow key={port.id} port={port} alone={!ports.some(({ kind }) => kind === "condition")} />
      ))}
      <Badges name={name} />
    </div>
  );
});

const entrances = new WeakMap<Definition, Exit[]>();

// Every block asks, at every keystroke.
function knownEntrances(definition: Definition): Exit[] {
  if (!entrances.has(definition)) entrances.set(definition, entrancesOf(definition));
  return entrances.get(definition) ?? [];
}

/** Above a block: the ways into it that start from no block. */
function Tabs({ name, entry }: { name: string; entry?: boolean }) {
  const t = useT();
  const tabs = useStudio(
    useShallow(({ definition }) =>
      knownEntrances(definition)
        .filter(({ to }) => to === name)
        .map(({ kind, detail }) => (kind === "command" ? `“${detail}”` : t(`entrances.${kind as "start"}`))),
    ),
  );
  if (tabs.length === 0 && !entry) return null;
  return <div className={classes.tabs}>{[...tabs, ...(entry ? [t("entrances.entry")] : [])].join(" · ")}</div>;
}

function Signs({ name, block: { note, todo }, faulty }: { name: string; block: Block; faulty: boolean }) {
  const said = useStudio(({ findings }) =>
    findings
      .filter((finding) => blockOf(finding) === name && !finding.path.includes("todo"))
      .map(({ message }) => message)
      .join("\n"),
  );
  const signs = [
    { text: note, Mark: IconNote, tone: "plain" },
    { text: todo?.join("\n"), Mark: IconFlag, tone: "warn" },
    { text: said, Mark: faulty ? IconAlertCircle : IconAlertTriangle, tone: faulty ? "bad" : "warn" },
  ];
  return signs.map(
    ({ text, Mark, tone }) =>
      text && (
        <span
          key={Mark.displayName}
          role="img"
          aria-label={text}
          title={text}
          className={classes.sign}
          data-tone={tone}
        >
          <Mark size={16} aria-hidden />
        </span>
      ),
  );
}

function Summary({ kind, text, rows, inputType }: Line & { inputType?: string }) {
  const t = useT();
  const Mark = kind === "more" || kind === "message" ? undefined : kinds[kind].Mark;
  const words = () => {
    if (kind === "more") return t("lines.more", { count: Number(text) });
    if (kind === "question") {
      const what = t(`answers.${(inputType ?? "any") as "any"}`, { defaultValue: inputType });
      return text ? `${what} → ${text}` : what;
    }
    return text || t(`lines.${kind as "message"}`, { defaultValue: t(`kinds.${kind}.title`) });
  };
  return (
    <div
      className={classes.line}
      data-said={(kind === "message" && text !== "") || undefined}
      style={{ height: rows * sizes.row }}
    >
      {Mark && <Mark size={14} aria-hidden />}
      <span style={{ WebkitLineClamp: rows }}>{words()}</span>
    </div>
  );
}

function PortRow({ port: { id, kind, to, detail = "", button }, alone }: { port: Port; alone: boolean }) {
  const t = useT();
  const target = useStudio(
    ({ definition }) => (Object.hasOwn(definition.blocks, to) && definition.blocks[to]?.title) || to,
  );
  const label =
    button?.title ??
    (kind === "condition"
      ? detail || t("ports.condition")
      : t(`ports.${kind === "next" && !alone ? "otherwise" : (kind as "split")}`, { detail }));
  return (
    <div
      className={classes.port}
      data-port={label}
      data-kind={button ? "button" : kind}
      title={target ? `${label} → ${target}` : label}
    >
      <span className={classes.label}>{label}</span>
      <span className={classes.target}>{target ? target !== label && target : kind === "next" && t("ports.end")}</span>
      <Handle id={id} type="source" position={Position.Right} className={classes.outlet} data-open={!to || undefined} />
    </div>
  );
}

function Badges({ name }: { name: string }) {
  const badges = useStudio(({ marks: { badges } }) =>
    badges && Object.hasOwn(badges, name) ? badges[name] : undefined,
  );
  return (
    badges && (
      <div className={classes.badges}>
        {badges.map(({ text, hint, tone }) => (
          <span key={`${text} ${hint}`} title={hint} data-tone={tone}>
            {text}
          </span>
        ))}
      </div>
    )
  );
}
