import { Alert, Button, Group, Select, SimpleGrid, Stack, TextInput } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type FormEvent, useState } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import { api, isProblem, ok, problemMessage } from "../api";
import { useLanguage } from "../i18n";
import { LeaveGuard, leaving } from "../kit/LeaveGuard";
import { notifyDone, Page, Panel } from "../ui";
import { Buttons } from "./Buttons";
import { Content, useExampleFile } from "./Content";
import { type Draft, emptyDraft, submissionOf } from "./draft";
import { check, useFaults } from "./faults";
import { Phone } from "./Phone";
import classes from "./templates.module.css";
import { useT } from "./texts";
import { languageName, word } from "./wording";

const languages = "pt_BR pt_PT es es_AR es_ES es_MX en en_GB en_US fr de it nl ar hi id ja ko ru tr zh_CN".split(" ");

function nameFrom(typed: string): string {
  return typed.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace(/[\s-]/g, "_");
}

export function Editor({ channel }: { channel: string }) {
  const t = useT();
  const language = useLanguage();
  const navigate = useNavigate();
  const client = useQueryClient();
  const [start] = useState<Draft>(useLocation().state?.copy ?? emptyDraft);
  const [draft, setDraft] = useState(start);
  const change = (some: Partial<Draft>) => setDraft((all) => ({ ...all, ...some }));
  const file = useExampleFile(channel, change);
  const back = `/templates?channel=${channel}`;
  const submit = useMutation({
    async mutationFn(draft: Draft) {
      if ((await check(channel, draft)).length > 0) return false;
      await ok(
        api.POST("/channels/{name}/templates", { params: { path: { name: channel } }, body: submissionOf(draft) }),
      );
      await client.invalidateQueries({ queryKey: ["channels", channel, "templates"] });
      return true;
    },
    onSuccess(submitted) {
      if (!submitted) return;
      notifyDone(t("editor.submitted"));
      void navigate(back, leaving);
    },
    meta: { inline: true },
  });
  const errorAt = useFaults(channel, draft, !submit.isIdle);
  function send(event: FormEvent) {
    event.preventDefault();
    submit.mutate(draft);
  }
  return (
    <Page title={t("editor.title")} description={t("editor.about")} width={1040}>
      <LeaveGuard dirty={draft !== start} />
      <form className={classes.editor} onSubmit={send} noValidate>
        <Stack miw={0}>
          <Panel>
            <Stack gap="sm">
              <TextInput
                label={t("editor.name")}
                description={t("editor.nameHint")}
                value={draft.name}
                error={errorAt("name")}
                onChange={(event) => change({ name: nameFrom(event.currentTarget.value) })}
              />
              <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
                <Select
                  label={t("editor.category")}
                  description={t(draft.category === "UTILITY" ? "editor.utilityHint" : "editor.marketingHint")}
                  inputWrapperOrder={["label", "input", "description", "error"]}
                  data={["MARKETING", "UTILITY"].map((value) => ({ value, label: word("category", value) }))}
                  value={draft.category}
                  error={errorAt("category")}
                  onChange={(category) => category && change({ category })}
                />
                <Select
                  label={t("editor.language")}
                  data={[...new Set([...languages, start.language])].map((value) => ({
                    value,
                    label: languageName(value, language),
                  }))}
                  value={draft.language}
                  error={errorAt("language")}
                  onChange={(code) => code && change({ language: code })}
                />
              </SimpleGrid>
            </Stack>
          </Panel>
          <Content draft={draft} change={change} errorAt={errorAt} file={file} />
          <Buttons buttons={draft.buttons} onChange={(buttons) => change({ buttons })} errorAt={errorAt} />
        </Stack>
        <Stack className={classes.side}>
          <Phone channel={channel} draft={draft} picture={file.picture} />
          {submit.data === false && submit.variables === draft && <Alert color="red">{t("editor.mend")}</Alert>}
          {submit.error && (
            // Meta's own words say most.
            <Alert color="red">
              {(isProblem(submit.error, 502) && submit.error.detail) || problemMessage(submit.error)}
            </Alert>
          )}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" component={Link} to={back}>
              {t("editor.cancel")}
            </Button>
            <Button type="submit" loading={submit.isPending} disabled={file.upload.isPending}>
              {t("editor.submit")}
            </Button>
          </Group>
        </Stack>
      </form>
    </Page>
  );
}
