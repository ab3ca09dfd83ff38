import { Button, Group, Text, TextInput } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, ok, problemMessage } from "../../api";
import { Panel } from "../../ui";
import { pathOf } from "../api";
import { useT } from "../texts";

/** Sends the first recipient's message to the author's own phone, and follows it. */
export function TestSend({ id, ready, save }: { id: string; ready: boolean; save(): Promise<unknown> }) {
  const t = useT();
  const [phone, setPhone] = useState("");
  const send = useMutation({
    mutationFn: () => save().then(() => ok(api.POST("/campaigns/{id}/test", { ...pathOf(id), body: { phone } }))),
    meta: { inline: true },
  });
  const { chatId = "", messageId } = send.data ?? {};
  const sent = useQuery({
    queryKey: ["chats", chatId, "test", messageId],
    queryFn: async () => {
      const page = await ok(
        api.GET("/chats/{id}/messages", { params: { path: { id: chatId }, query: { order: "desc" } } }),
      );
      return page.items.find((message) => message.id === messageId) ?? null;
    },
    enabled: !!messageId,
    refetchInterval: ({ state }) => !["failed", "delivered", "read"].includes(state.data?.status ?? "") && 1_500,
  }).data;
  const arrived = sent?.status === "delivered" || sent?.status === "read";
  return (
    <Panel title={t("test.title")} description={t("test.about")}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          send.mutate();
        }}
      >
        <Group gap="xs" align="flex-start">
          <TextInput
            type="tel"
            flex="1 1 200px"
            aria-label={t("test.phone")}
            placeholder="+55 11 90000-0000"
            value={phone}
            error={send.error && problemMessage(send.error)}
            onChange={(event) => setPhone(event.target.value)}
          />
          <Button type="submit" variant="default" disabled={!ready || !phone.trim()} loading={send.isPending}>
            {t("test.send")}
          </Button>
        </Group>
      </form>
      {messageId && (
        <Text role="status" fz={13} mt="xs" c={sent?.failure ? "var(--bad)" : arrived ? "var(--good)" : "dimmed"}>
          {sent?.failure
            ? t("test.failed", { reason: sent.failure.reason })
            : t(arrived ? "test.arrived" : "test.underWay")}
        </Text>
      )}
    </Panel>
  );
}
