import { IconCheck, IconX } from "@tabler/icons-react";
import type { Schema } from "../../api";
import { Fold } from "../../kit/Fold";
import { facts, indented } from "../../kit/text";
import { useT } from "./texts";
import css from "./why.module.css";

/** More conditions than this that did not hold are folded away. */
const fewConditions = 3;

export function Conditions({ conditions = [] }: Schema<"TimelineBlock">) {
  const t = useT();
  const lines = conditions.map(({ when, held }, i) => {
    const Mark = held ? IconCheck : IconX;
    return (
      <div key={i} className={css.condition} data-held={held}>
        <Mark size={14} role="img" aria-label={t(held ? "conditions.held" : "conditions.failed")} />
        <code>{when}</code>
      </div>
    );
  });
  const count = conditions.filter(({ held }) => !held).length;
  if (count <= fewConditions) return lines;
  return (
    <>
      <Fold title={t("conditions.many", { total: count })}>{lines.slice(0, count)}</Fold>
      {lines.slice(count)}
    </>
  );
}

export function Variables({ variables }: { variables: Record<string, unknown> }) {
  const t = useT();
  const lines = Object.entries(variables).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return (
    <Fold title={t("values")} summary={Object.keys(variables).join(", ")}>
      <pre>{lines.join("\n")}</pre>
    </Fold>
  );
}

export function Call({ method, url, request, status, response, attempts = 0 }: Schema<"TimelineCall">) {
  const t = useT();
  return (
    <Fold
      title={t("call")}
      summary={facts(Boolean(status) && `HTTP ${status}`, attempts > 1 && t("attempts", { attempts }))}
    >
      {url && <pre>{[`${method ?? ""} ${url}`.trim(), request && indented(request)].filter(Boolean).join("\n\n")}</pre>}
      {response && <pre>{indented(response)}</pre>}
    </Fold>
  );
}
