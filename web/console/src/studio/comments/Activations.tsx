import { Anchor, Badge, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { api, ok } from "../../api";
import { chatPath } from "../../desk/paths";
import { useFormat } from "../../i18n";
import { Recent } from "../../kit/Recent";
import { facts } from "../../kit/text";
import { useT } from "./texts";

const colors = { done: "green", partial: "yellow", skipped: "gray", failed: "red", unconfirmed: "yellow" };

export function Activations({ rule }: { rule: string }) {
  const t = useT();
  const format = useFormat();
  const query = useQuery({
    queryKey: ["comment-activations", rule],
    queryFn: ({ signal }) => ok(api.GET("/comment-activations", { params: { query: { rule, limit: 20 } }, signal })),
  });
  return (
    <Recent title={t("recent.title")} empty={t("recent.empty")} query={query}>
      {({ username, text, action, outcome, reason, privateReply, createdAt }) => (
        <>
          <Group gap="2px 8px">
            {username && <Text fw={560}>@{username}</Text>}
            <Badge color={colors[outcome]}>
              {t(outcome === "done" ? `recent.done.${action}` : `recent.${outcome}`)}
            </Badge>
            <Text c="dimmed" fz="xs" ml="auto">
              {format.dateTime(createdAt)}
            </Text>
          </Group>
          <Text lineClamp={3}>{text}</Text>
          <Text c="dimmed" fz={13}>
            {facts(reason, privateReply?.error && t("recent.undelivered", { error: privateReply.error }))}
          </Text>
          {privateReply && (
            <Anchor component={Link} to={chatPath(privateReply.chatId, privateReply.messageId)} fz={13}>
              {t("recent.open")}
            </Anchor>
          )}
        </>
      )}
    </Recent>
  );
}
