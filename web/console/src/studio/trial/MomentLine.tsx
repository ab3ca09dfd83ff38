import {
  IconAlarm,
  IconAlertTriangle,
  IconChartBar,
  IconFlag,
  IconHeadset,
  IconPlug,
  IconRoute,
  IconSparkles,
  IconUserEdit,
  IconVariable,
} from "@tabler/icons-react";
import { Fragment } from "react";
import { useFormat } from "../../i18n";
import { facts } from "../../kit/text";
import { BlockLink } from "./BlockLink";
import { Line } from "./Line";
import { useSession } from "./session";
import { useT } from "./texts";
import css from "./trial.module.css";
import type { Moment } from "./types";
import { listed } from "./values";

export function MomentLine({ moment }: { moment: Moment }) {
  const t = useT();
  const format = useFormat();
  const { path, changed, call, event, contact, handoff, failure, agent, timerAt } = moment;
  if (path) return <Path path={path} changed={changed} />;
  if (call) return <Call call={call} />;
  if (event) {
    return <Line icon={IconChartBar}>{facts(t("moments.event", { name: event.name }), listed(event.properties))}</Line>;
  }
  if (contact) {
    const tags = [
      ...(contact.addTags ?? []).map((tag) => `+${tag}`),
      ...(contact.removeTags ?? []).map((tag) => `−${tag}`),
    ];
    return (
      <Line icon={IconUserEdit}>
        {facts(t("moments.contact"), contact.name, listed(contact.fields), tags.join(" "))}
      </Line>
    );
  }
  if (handoff?.kind === "agent") return <Line icon={IconSparkles}>{t("moments.agent", { name: handoff.to })}</Line>;
  if (handoff) {
    const priority = handoff.priority ? t("moments.priority", { priority: handoff.priority }) : "";
    return (
      <Line icon={IconHeadset}>
        {facts(t(handoff.to ? "moments.queue" : "moments.people", { name: handoff.to }), priority)}
      </Line>
    );
  }
  if (failure) {
    return (
      <Line icon={IconAlertTriangle} bad>
        {t(agent ? "moments.agentFailed" : "moments.frozen", { name: agent ?? "" })} {failure}
      </Line>
    );
  }
  if (timerAt) return <Line icon={IconAlarm}>{t("moments.timer", { time: format.dateTime(timerAt) })}</Line>;
  return <Line icon={IconFlag}>{t("moments.ended")}</Line>;
}

function Path({ path, changed }: Required<Pick<Moment, "path">> & Pick<Moment, "changed">) {
  const t = useT();
  const versions = useSession(({ played }) => played?.versions) ?? {};
  const entered = [...new Set(path.filter(({ resumed }) => !resumed).map(({ flow }) => flow))];
  const others = entered.filter((flow) => Object.hasOwn(versions, flow));
  return (
    <>
      <Line icon={IconRoute}>
        {path.map(({ flow, block }, index) => (
          <Fragment key={index}>
            {index > 0 && " → "}
            <BlockLink flow={flow} block={block} />
          </Fragment>
        ))}
        {others.map((flow) => (
          <div key={flow}>
            {t(versions[flow] ? "moments.published" : "moments.draft", { flow, version: versions[flow] ?? 0 })}
          </div>
        ))}
      </Line>
      {changed && <Line icon={IconVariable}>{listed(changed)}</Line>}
      {path.map(
        ({ error }, index) =>
          error && (
            <Line key={index} icon={IconAlertTriangle} bad>
              {t("moments.caught")} {error}
            </Line>
          ),
      )}
    </>
  );
}

function Call({ call }: Required<Pick<Moment, "call">>) {
  const t = useT();
  const json = (value: unknown) => JSON.stringify(value, null, 2);
  return (
    <Line icon={IconPlug} bad={Boolean(call.error)}>
      <details className={css.call}>
        <summary>
          {facts(t("moments.call", { name: call.tool }), call.from && t(`from.${call.from}`), call.error)}
        </summary>
        {t("moments.arguments")}
        <pre>{json(call.arguments ?? {})}</pre>
        {facts(t("moments.answer"), call.status !== undefined && String(call.status))}
        <pre>{json(call.body ?? null)}</pre>
      </details>
    </Line>
  );
}
