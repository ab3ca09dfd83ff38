import { Button, Text } from "@mantine/core";
import { IconMessages } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "react-router";
import { api, ok } from "../../api";
import { useFormat } from "../../i18n";
import { Figure, Figures } from "../../kit/Figures";
import { Pending, Screen } from "../../kit/Screen";
import { facts } from "../../kit/text";
import { Panel } from "../../ui";
import { microsInDollar } from "../api";
import { listPath } from "../sections";
import { useT } from "../texts";
import { Timeline } from "./Timeline";
import { elapsed, explain } from "./wording";

export function TurnPage() {
  const t = useT();
  const format = useFormat();
  const { id = "" } = useParams();
  const {
    data: turn,
    error,
    refetch,
  } = useQuery({
    queryKey: ["agent-turns", id],
    queryFn: ({ signal }) => ok(api.GET("/agent-turns/{id}", { params: { path: { id } }, signal })),
    meta: { still: true },
  });
  if (!turn) return <Pending within="turns" title={t("turns.one")} error={error} retry={refetch} />;
  const actions = (
    <>
      <Button
        component={Link}
        to={`${listPath("turns")}?${new URLSearchParams({ chatId: turn.chatId })}`}
        variant="default"
      >
        {t("turns.siblings")}
      </Button>
      <Button
        component={Link}
        to={`/desk/tickets/${turn.ticketId}`}
        variant="default"
        leftSection={<IconMessages size={16} aria-hidden />}
      >
        {t("turns.ticket")}
      </Button>
    </>
  );
  return (
    <Screen
      within="turns"
      title={turn.contactName || t("turns.nameless")}
      description={facts(turn.agentChain.join(" → ") || turn.agent, format.dateTime(turn.createdAt))}
      actions={actions}
    >
      <Figures>
        <Figure
          label={t("turns.outcome")}
          value={t(`turns.outcomes.${turn.outcome}`)}
          bad={turn.outcome === "fellBack"}
        />
        <Figure label={t("turns.time")} value={elapsed(turn.durationMs, format)} />
        <Figure
          label={t("turns.tokens")}
          value={`${format.number(turn.inputTokens)} / ${format.number(turn.outputTokens)}`}
        />
        <Figure label={t("cost.amount")} value={format.dollars(turn.costMicros / microsInDollar)} />
      </Figures>
      <Panel>
        {turn.detail ? (
          <Timeline detail={turn.detail} ending={turn} />
        ) : (
          <>
            <Text>{explain(turn)}</Text>
            {turn.outcome !== "takenOver" && <Text c="dimmed">{t("turns.erased")}</Text>}
          </>
        )}
      </Panel>
    </Screen>
  );
}
