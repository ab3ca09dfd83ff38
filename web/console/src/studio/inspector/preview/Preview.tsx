import { SegmentedControl, Text } from "@mantine/core";
import { useDebouncedValue, useLocalStorage } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { memo } from "react";
import { api, ok, problemMessage } from "../../../api";
import { useStudio } from "../../builder/store";
import { reword } from "../../builder/wording";
import type { Send } from "../../model/definition";
import { More } from "../form/layout";
import { Notes } from "../form/Notes";
import { useValue } from "../form/scope";
import { asText, isNumber } from "../form/tree";
import { useT } from "../texts";
import { Bubble, type Channel } from "./Bubble";
import css from "./preview.module.css";

const channels: Channel[] = ["whatsapp", "instagram", "webchat"];
const pauseMs = 200;

/** The message in scope as each channel will show it. The server cuts and splits it, with the code that sends it. */
export function Preview() {
  const t = useT();
  return (
    <More label={t("preview.title")} fields={[]} opened>
      <Settled />
    </More>
  );
}

function Settled() {
  const [send] = useDebouncedValue(useValue<Send>(), pauseMs);
  return <Screen send={send} />;
}

const Screen = memo(function Screen({ send }: { send?: Send }) {
  const t = useT();
  const [channel, setChannel] = useLocalStorage<Channel>({
    key: "flowai:preview-channel",
    defaultValue: "whatsapp",
    getInitialValueInEffect: false,
  });
  const locale = useStudio(({ definition }) => definition.locale);
  const { data, error } = useQuery({
    queryKey: ["flows", "messages", "preview", send, locale],
    queryFn: ({ signal }) =>
      ok(api.POST("/flows/messages/preview", { body: { send: numbersAsText(send), locale }, signal })),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 10_000,
    meta: { still: true },
  });
  const { messages = [], limits = [] } = data?.[channel] ?? {};
  return (
    <section className={css.preview} aria-label={t("preview.title")}>
      <SegmentedControl
        size="xs"
        aria-label={t("preview.channel")}
        data={channels.map((value) => ({ value, label: t(`preview.channels.${value}`) }))}
        value={channel}
        onChange={setChannel}
      />
      <div className={css.screen} data-channel={channel}>
        {messages.map((content, i) => (
          <Bubble key={i} {...{ content, channel }} />
        ))}
        {messages.length !== 1 && (
          <Text fz="xs" ta="center" c={error ? "var(--bad)" : "dimmed"}>
            {error && problemMessage(error)}
            {data && (messages.length === 0 ? t("preview.empty") : t("preview.count", { count: messages.length }))}
          </Text>
        )}
      </div>
      <Notes findings={limits.map((message) => reword({ path: [], level: "warning", message }))} />
    </section>
  );
});

/** A draft may have a number where a message has text, as for a button's id. */
function numbersAsText(send: Send = {}): unknown {
  return JSON.parse(JSON.stringify(send, (_, value) => (isNumber(value) ? asText(value) : value)));
}
