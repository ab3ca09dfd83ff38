import { Alert, Button, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "react-router";
import { api, ok } from "../../api";
import { chatPath } from "../../desk/paths";
import { useFormat } from "../../i18n";
import { Pending, Screen } from "../../kit/Screen";
import { indented } from "../../kit/text";
import { Panel } from "../../ui";
import { Facts } from "../Facts";
import { placeName } from "../names";
import { lettersPath } from "../sections";
import { useT } from "../texts";
import { Action } from "./Action";
import classes from "./letters.module.css";

export function Letter() {
  const t = useT();
  const format = useFormat();
  const navigate = useNavigate();
  const { id = "" } = useParams();
  const letter = useQuery({
    queryKey: ["dead-letters", id],
    queryFn: ({ signal }) => ok(api.GET("/dead-letters/{id}", { params: { path: { id } }, signal })),
    gcTime: 0,
    meta: { still: true },
  });
  if (!letter.data)
    return <Pending within="letters" title={t("letters.one")} error={letter.error} retry={letter.refetch} />;

  const { cause, stream, group, key, chatId, attempts, payload, createdAt, replayedAt } = letter.data;
  const one = { choice: { ids: [id] }, count: 1 };
  const actions = (
    <>
      {chatId && (
        <Button component={Link} to={chatPath(chatId)} variant="default">
          {t("letters.openChat")}
        </Button>
      )}
      <Action
        {...one}
        verb="discard"
        label={t("letters.discard.one")}
        onDone={() => navigate(lettersPath, { replace: true })}
      />
      {stream && payload && (
        <Action
          {...one}
          verb="replay"
          variant="filled"
          disabled={!!replayedAt}
          label={t(replayedAt ? "letters.replayed" : "letters.replay.one")}
        />
      )}
    </>
  );
  return (
    <Screen within="letters" title={t("letters.one")} actions={actions}>
      {!stream && <Alert color="gray">{t("letters.readOnly")}</Alert>}
      <Panel title={t("letters.cause")}>
        <Text className={classes.text} mb="md">
          {cause}
        </Text>
        <Facts
          of={[
            [t("letters.origin"), stream && placeName({ stream, group })],
            [t("letters.fields.createdAt"), format.dateTime(createdAt)],
            [t("letters.fields.replayedAt"), replayedAt && format.dateTime(replayedAt)],
            [t("letters.fields.attempts"), attempts > 0 ? format.number(attempts) : undefined],
            [t("letters.fields.key"), key],
            [t("letters.fields.id"), id],
          ]}
        />
      </Panel>
      <Panel title={t("letters.payload")} flush={!!payload}>
        {payload ? (
          <pre className={classes.text}>{indented(payload)}</pre>
        ) : (
          <Text c="dimmed">{t("letters.noPayload")}</Text>
        )}
      </Panel>
    </Screen>
  );
}
