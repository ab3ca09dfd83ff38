import { Anchor } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { agentsPath } from "../desk/paths";
import { useFormat, useNow } from "../i18n";
import type { Figures } from "./figures";
import classes from "./supervision.module.css";
import { useT } from "./texts";

type Tone = "warn" | "bad" | "ai";

function Tile({ label, value, note, tone }: { label: string; value?: string; note: ReactNode; tone?: Tone }) {
  return (
    <div className={classes.tile} data-tone={tone}>
      <dt>{label}</dt>
      <dd className={classes.value}>{value ?? "–"}</dd>
      <dd>{note}</dd>
    </div>
  );
}

/** `withAgents` is absent where there is no AI. */
export function Summary({ figures, withAgents }: { figures: Figures; withAgents?: number }) {
  const t = useT();
  const { number, duration } = useFormat();
  const now = useNow();
  const {
    waiting,
    oldestWaiting,
    assigned,
    held,
    breached,
    closed,
    firstResponseSeconds,
    resolutionSeconds,
    rating,
    rated,
  } = figures;
  return (
    <div className={classes.summary}>
      <section aria-label={t("now")}>
        <h2>{t("now")}</h2>
        <dl>
          <Tile
            label={t("figures.waiting")}
            value={number(waiting)}
            note={
              oldestWaiting
                ? t("notes.oldest", { time: duration(now - Date.parse(oldestWaiting)) })
                : t("notes.nobodyWaits")
            }
            tone={waiting ? "warn" : undefined}
          />
          <Tile label={t("figures.assigned")} value={number(assigned)} note={t("notes.held", { count: held })} />
          {withAgents !== undefined && (
            <Tile
              label={t("figures.ai")}
              value={number(withAgents)}
              note={
                withAgents ? (
                  <Anchor component={Link} to={agentsPath} inherit>
                    {t("notes.watch", { count: withAgents })}
                  </Anchor>
                ) : (
                  t("notes.noAI")
                )
              }
              tone={withAgents ? "ai" : undefined}
            />
          )}
          <Tile
            label={t("figures.breached")}
            value={number(breached)}
            note={t(breached ? "notes.late" : "notes.onTime")}
            tone={breached ? "bad" : undefined}
          />
        </dl>
      </section>
      <section aria-label={t("today")}>
        <h2>{t("today")}</h2>
        <dl>
          <Tile
            label={t("figures.closed")}
            value={number(closed)}
            note={
              resolutionSeconds
                ? t("notes.resolution", { time: duration(resolutionSeconds * 1000) })
                : t("notes.sinceMidnight")
            }
          />
          <Tile
            label={t("figures.firstResponse")}
            value={firstResponseSeconds ? duration(firstResponseSeconds * 1000) : undefined}
            note={t("notes.mean")}
          />
          <Tile
            label={t("figures.rating")}
            value={rating ? `${number(rating, 1)} / 5` : undefined}
            note={t("notes.rated", { count: rated })}
          />
        </dl>
      </section>
    </div>
  );
}
