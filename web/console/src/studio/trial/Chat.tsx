import { Alert } from "@mantine/core";
import { IconMessages } from "@tabler/icons-react";
import { useEffect, useRef } from "react";
import { problemMessage } from "../../api";
import { EmptyState } from "../../ui";
import { Composer } from "./Composer";
import { ExchangeView } from "./ExchangeView";
import { useTrialMarks } from "./marks";
import { Prompts } from "./Prompts";
import { useSession } from "./session";
import { Toolbar } from "./Toolbar";
import { useT } from "./texts";
import css from "./trial.module.css";
import { usePlayer } from "./usePlayer";
import { Variables } from "./Variables";

export function Chat() {
  const t = useT();
  const player = usePlayer();
  const { played, problem, setup } = useSession((session) => session);
  const exchanges = played?.exchanges ?? [];
  useTrialMarks(played);

  const log = useRef<HTMLDivElement>(null);
  // The fields that ask for a tool's answer grow with the choice.
  const asked = setup.tools[exchanges.at(-1)?.unanswered ?? ""];
  const latest = [exchanges.length, exchanges.at(-1)?.step, asked && (asked.real ?? "typed")].join();
  useEffect(() => void log.current?.scrollTo({ top: log.current.scrollHeight }), [latest]);

  return (
    <>
      <Toolbar player={player} />
      <div
        ref={log}
        className={css.log}
        role="log"
        aria-label={t("views.chat")}
        aria-busy={player.busy}
        data-channel={setup.channelType}
      >
        {exchanges.length === 0 && (
          <EmptyState icon={IconMessages} title={t("empty.title")} description={t("empty.hint")} />
        )}
        {exchanges.map((exchange, index) => (
          <ExchangeView key={index} exchange={exchange} player={player} />
        ))}
      </div>
      {problem !== undefined && (
        <Alert color="red" radius={0} py="xs" flex="none">
          {problemMessage(problem)}
        </Alert>
      )}
      {played && exchanges.length > 0 && <Variables standing={played.standing} />}
      {played && <Prompts standing={played.standing} player={player} />}
      <Composer player={player} />
    </>
  );
}
