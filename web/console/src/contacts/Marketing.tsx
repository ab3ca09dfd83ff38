import { Button, Text, TextInput } from "@mantine/core";
import dayjs from "dayjs";
import { useState } from "react";
import { api, ok } from "../api";
import { useFormat } from "../i18n";
import { ConfirmButton } from "../kit/ConfirmButton";
import kit from "../kit/kit.module.css";
import { facts } from "../kit/text";
import { Panel } from "../ui";
import { about, type Contact, useRefresh } from "./api";
import { FormDialog } from "./FormDialog";
import { Setting } from "./Setting";
import { useT } from "./texts";

export function Marketing({ contact: { id, consent, optOut } }: { contact: Contact }) {
  const t = useT();
  const { dateTime } = useFormat();
  const refresh = useRefresh();
  const [recording, setRecording] = useState(false);
  const choice = optOut ? "resume" : "stop";
  const source =
    consent?.source === "keyword" || consent?.source === "button"
      ? t(`marketing.sources.${consent.source}`)
      : consent?.source;
  return (
    <Panel title={t("marketing.title")} flush>
      <ul className={kit.rows}>
        <Setting
          title={t(consent ? "marketing.consented" : "marketing.noConsent")}
          detail={consent ? facts(source, dateTime(consent.at ?? "")) : t("marketing.noConsentHint")}
        >
          {consent ? (
            <ConfirmButton
              c="var(--text)"
              label={t("marketing.withdraw.label")}
              question={t("marketing.withdraw.question")}
              consequence={t("marketing.noConsentHint")}
              done={t("marketing.withdraw.done")}
              act={() => ok(api.DELETE("/contacts/{id}/consent", about(id))).then(() => void refresh())}
            />
          ) : (
            <Button variant="default" onClick={() => setRecording(true)}>
              {t("marketing.record")}
            </Button>
          )}
        </Setting>
        <Setting
          title={
            optOut ? (
              <Text span inherit c="var(--bad)">
                {t("marketing.optedOut")}
              </Text>
            ) : (
              t("marketing.notOptedOut")
            )
          }
          detail={
            optOut
              ? facts(t(`marketing.sources.${optOut.source}`), dateTime(optOut.at))
              : t("marketing.notOptedOutHint")
          }
        >
          <ConfirmButton
            key={choice}
            c="var(--text)"
            label={t(`marketing.${choice}.label`)}
            question={t(`marketing.${choice}.question`)}
            consequence={t(`marketing.${choice}.consequence`)}
            done={t(`marketing.${choice}.done`)}
            act={() =>
              ok(
                optOut ? api.DELETE("/contacts/{id}/opt-out", about(id)) : api.PUT("/contacts/{id}/opt-out", about(id)),
              ).then(() => void refresh())
            }
          />
        </Setting>
      </ul>
      {recording && <ConsentDialog id={id} onClose={() => setRecording(false)} />}
    </Panel>
  );
}

function ConsentDialog({ id, onClose }: { id: string; onClose(): void }) {
  const t = useT();
  const today = dayjs().format("YYYY-MM-DD");
  const [source, setSource] = useState("");
  const [day, setDay] = useState(today);
  return (
    <FormDialog
      title={t("marketing.record")}
      label={t("save")}
      disabled={!source.trim() || !day}
      act={() =>
        ok(
          api.PUT("/contacts/{id}/consent", {
            ...about(id),
            body: { source, at: day === today ? undefined : dayjs(day).toISOString() },
          }),
        )
      }
      onClose={onClose}
    >
      <TextInput
        label={t("marketing.source")}
        placeholder={t("marketing.sourceExample")}
        maxLength={200}
        data-autofocus
        value={source}
        onChange={(event) => setSource(event.target.value)}
      />
      <TextInput
        type="date"
        label={t("marketing.day")}
        max={today}
        value={day}
        onChange={(event) => setDay(event.target.value)}
      />
    </FormDialog>
  );
}
