import { Checkbox, Group, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import aiClasses from "../../ai/ai.module.css";
import { api, ok, problemMessage, type Schema } from "../../api";
import { onlyFaults } from "../../kit/checks";
import { Fields } from "../../kit/Editor";
import { leaveOutEmpty } from "../../resources/values";
import { useT } from "./texts";
import { blank, checkRule, type RuleForm, writeRule } from "./values";

/** What a comment would set off, with the rule as it stands among the channel's others. */
export function Trial({ form: { values } }: { form: RuleForm }) {
  const t = useT();
  const [text, setText] = useState("");
  const [onLive, setOnLive] = useState(false);
  const [post, setPost] = useState<string>();
  const live = values.only ? values.only === "lives" : onLive;
  const postId = post === "" || values.posts.includes(post ?? "") ? post : values.posts[0];
  const [fault] = Object.values(onlyFaults(checkRule(values)));
  const typed = useMemo(() => {
    const spec = leaveOutEmpty(blank, { ...writeRule(values), name: "" });
    return fault || !text ? undefined : { name: values.name || "new", spec, text, live, postId, username: "ana" };
  }, [values, text, live, postId, fault]);
  const [body] = useDebouncedValue(typed, 200);
  const trial = useQuery({
    queryKey: ["comment-rules", "trial", body],
    queryFn: ({ signal }) => (body ? ok(api.POST("/comment-rules/trial", { body, signal })) : null),
    placeholderData: keepPreviousData,
    gcTime: 0,
    meta: { still: true },
  });
  const trouble = fault ?? (trial.error && problemMessage(trial.error));
  return (
    <Fields title={t("trial.title")} description={t("trial.hint")}>
      <Group align="flex-end">
        <TextInput
          flex="1 1 240px"
          label={t("trial.comment")}
          maxLength={2200}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
        {values.posts.length > 0 && (
          <NativeSelect
            label={t("trial.post")}
            data={[...new Set(values.posts), { value: "", label: t("trial.otherPost") }]}
            value={postId}
            onChange={(event) => setPost(event.target.value)}
          />
        )}
        {!values.only && <Checkbox mb={8} label={t("trial.live")} checked={live} onChange={() => setOnLive(!live)} />}
      </Group>
      <Stack gap="xs" role="status" display={text ? undefined : "none"}>
        {trouble ? (
          <Text c="var(--warn)">{t("trial.unfinished", { trouble })}</Text>
        ) : (
          trial.data && <Verdict {...trial.data} isOurs={trial.data.rule === body?.name} />
        )}
      </Stack>
    </Fields>
  );
}

function Verdict({ isOurs, ...trial }: Schema<"CommentTrial"> & { isOurs: boolean }) {
  const t = useT();
  const { matches, rule, moderate, publicReplies = [], privateReply, flow } = trial;
  if (!rule) return <Text fw={560}>{t("trial.none")}</Text>;
  const said = (label: string, texts: string[]) => (
    <div className={aiClasses.passage}>
      <Text c="dimmed" fz="xs">
        {label}
      </Text>
      <Text className={aiClasses.written}>{texts.join("\n")}</Text>
    </div>
  );
  return (
    <>
      <Text fw={560} c={isOurs ? "var(--good)" : "var(--warn)"}>
        {t(isOurs ? "trial.ours" : matches ? "trial.outranked" : "trial.another", { rule })}
      </Text>
      {moderate && <Text>{t(`trial.${moderate}`)}</Text>}
      {publicReplies.length > 0 && said(t("trial.public", { count: publicReplies.length }), publicReplies)}
      {privateReply && said(t("effects.private"), [privateReply])}
      {flow && <Text>{t("trial.flow", { flow })}</Text>}
      {!moderate && !privateReply && publicReplies.length === 0 && <Text>{t("trial.notOnLives")}</Text>}
    </>
  );
}
