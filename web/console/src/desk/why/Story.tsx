import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api, ok } from "../../api";
import { useFormat } from "../../i18n";
import { Loaded } from "../../ui";
import { StepLine } from "./StepLine";
import { useT } from "./texts";
import css from "./why.module.css";

/** Records are written a moment after what they record, and statuses come later still. */
const refreshMs = 2000;

export default function Story({ chatId, messageId }: { chatId: string; messageId: string }) {
  const t = useT();
  const format = useFormat();
  const query = useQuery({
    queryKey: ["chats", chatId, "timeline", messageId],
    queryFn: ({ signal }) =>
      ok(api.GET("/chats/{id}/messages/{messageId}/timeline", { params: { path: { id: chatId, messageId } }, signal })),
    refetchInterval: refreshMs,
    gcTime: 0,
  });
  return (
    <Loaded query={query}>
      {({ steps, channelType }) => {
        const start = steps.find(({ at }) => at)?.at;
        return (
          <>
            {start && (
              <Text c="dimmed" fz={13} mb="sm">
                {t("since", { at: format.dateTime(start) })}
              </Text>
            )}
            <ol className={css.steps}>
              {steps.map((step, i) => (
                <StepLine key={`${i} ${step.kind}`} step={step} scene={{ start, channelType, messageId }} />
              ))}
            </ol>
          </>
        );
      }}
    </Loaded>
  );
}
