import type { Schema } from "../../api";
import { useFormat } from "../../i18n";
import { facts } from "../../kit/text";
import { useT } from "./texts";
import { span, When } from "./When";
import css from "./why.module.css";
import { failureText, lateness, type Scene } from "./wording";

const setbacks = ["refused", "unreachable", "inDoubt"];

/** What became of a reply: the tries at sending it, and its statuses. */
export function Journey({ message, scene }: { message: Schema<"TimelineMessage">; scene: Scene }) {
  const t = useT();
  const format = useFormat();
  const { journey = [], pauseMs, resent, missing } = message;
  const doubted = journey.some(({ what }) => what === "inDoubt");
  const ended = journey.some(({ what }) => what !== "begun" && !setbacks.includes(what));

  function title({ what }: Schema<"TimelineMilestone">) {
    if (what === "accepted" && (resent || doubted)) return t(resent ? "journey.resent" : "journey.confirmed");
    return t(what === "sent" && scene.channelType === "webchat" ? "journey.shown" : `journey.${what}`);
  }

  return (
    <>
      {pauseMs && <p>{t("journey.pause", { time: span(pauseMs, format) })}</p>}
      <ul className={css.journey}>
        {journey.map((milestone) => {
          const { what, at, providerAt, failure, waitMs, covered } = milestone;
          const remark = facts(
            failure && failureText(failure),
            waitMs !== undefined &&
              t(what === "inDoubt" ? "journey.listen" : "journey.wait", { time: span(waitMs, format) }),
            covered && t("journey.covered"),
            lateness(at, providerAt, format),
          );
          return (
            <li
              key={`${what} ${at}`}
              data-tone={what === "failed" ? "bad" : setbacks.includes(what) ? "warn" : undefined}
            >
              <div className={css.line}>
                <span>{title(milestone)}</span>
                <When at={at} start={scene.start} />
              </div>
              {remark && <p>{remark}</p>}
            </li>
          );
        })}
        {!ended && <li data-tone="warn">{t("journey.pending")}</li>}
      </ul>
      {missing && <p>{t(`missing.${missing}`)}</p>}
    </>
  );
}
