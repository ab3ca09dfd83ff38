import { Alert, Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, ok, problemMessage } from "../../api";
import { useFormat } from "../../i18n";
import { ConfirmButton } from "../../kit/ConfirmButton";
import kit from "../../kit/kit.module.css";
import { LeaveGuard, leaving } from "../../kit/LeaveGuard";
import { spaced } from "../../kit/TimeZoneInput";
import { notifyDone, Page, Panel } from "../../ui";
import { type Campaign, keep, pathOf, type Settings, settingsOf, steer } from "../api";
import classes from "../campaigns.module.css";
import { Preview, useLayout } from "../Preview";
import { Back } from "../parts";
import { useT } from "../texts";
import { Audience } from "./Audience";
import { isFilled, Parameters } from "./Parameters";
import { defaultZone, Rules } from "./Rules";
import { TemplateFields } from "./TemplateFields";
import { TestSend } from "./TestSend";

/** Edits a draft or, but for its audience, a paused campaign. */
export function Composer({ campaign }: { campaign: Campaign }) {
  const t = useT();
  const navigate = useNavigate();
  const { id, funnel } = campaign;
  const isDraft = campaign.status === "draft";
  const [settings, setSettings] = useState(() => settingsOf(campaign));
  const [dirty, setDirty] = useState(false);
  const change = (part: Partial<Settings>) => {
    setSettings((before) => ({ ...before, ...part }));
    setDirty(true);
  };
  const layout = useLayout(settings);
  const filled = !!layout && isFilled(settings, layout);
  const lacking =
    funnel.total === 0 || campaign.import ? "compose.needsAudience" : !filled && "compose.needsParameters";
  async function save() {
    await keep(ok(api.PUT("/campaigns/{id}", { ...pathOf(id), body: settings })));
    setDirty(false);
  }
  const saving = useMutation({
    mutationFn: save,
    onSuccess() {
      notifyDone(t("compose.saved"));
      if (!isDraft) navigate(`/campaigns/${id}`, leaving);
    },
  });
  const remove = (
    <ConfirmButton
      label={t("compose.delete")}
      question={t("compose.deleteQuestion", { name: campaign.name })}
      consequence={t("compose.deleteHint")}
      done={t("compose.deleted")}
      act={() => ok(api.DELETE("/campaigns/{id}", pathOf(id))).then(() => navigate("/campaigns", leaving))}
    />
  );
  return (
    <Page title={campaign.name} description={t(`status.${campaign.status}`)} actions={isDraft && remove} width={1080}>
      <Back />
      <LeaveGuard dirty={dirty} />
      <div className={classes.split}>
        <Stack className={kit.form}>
          {isDraft && (
            <Audience
              campaign={campaign}
              onRegion={(defaultRegion) => setSettings((before) => ({ ...before, defaultRegion }))}
            />
          )}
          <Panel title={t("compose.message")} description={t("compose.messageHint")}>
            <Stack>
              <TemplateFields settings={settings} change={change} fixedChannel={!isDraft} />
              {layout && <Parameters settings={settings} change={change} layout={layout} columns={campaign.columns} />}
            </Stack>
          </Panel>
          <Rules settings={settings} change={change} started={!isDraft} />
          <TestSend id={id} ready={filled} save={save} />
        </Stack>
        <Preview settings={settings} campaign={campaign} />
      </div>
      <div className={kit.footer}>
        <Text fz={13} c="dimmed" flex={1} pl={4}>
          {lacking && t(lacking)}
        </Text>
        <Button
          variant={isDraft ? "default" : "filled"}
          disabled={!dirty}
          loading={saving.isPending}
          onClick={() => saving.mutate()}
        >
          {t("compose.save")}
        </Button>
        {isDraft && <Start campaign={campaign} settings={settings} disabled={!!lacking} save={save} />}
      </div>
    </Page>
  );
}

interface StartProps {
  campaign: Campaign;
  settings: Settings;
  disabled: boolean;
  save(): Promise<unknown>;
}

function Start({ campaign, settings: { template, channel, startAt, timezone }, disabled, save }: StartProps) {
  const t = useT();
  const { number, dateTime } = useFormat();
  const [opened, { open, close }] = useDisclosure();
  const start = useMutation({
    mutationFn: () => save().then(() => steer(campaign.id, "start")),
    meta: { inline: true },
  });
  const label = t(startAt ? "start.schedule" : "start.now");
  const { total } = campaign.funnel;
  return (
    <>
      <Button
        disabled={disabled}
        onClick={() => {
          start.reset();
          open();
        }}
      >
        {label}
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        title={t("start.question", { count: total, shown: number(total) })}
        withCloseButton={false}
      >
        <Text>
          {startAt
            ? t("start.later", { template, channel, at: dateTime(startAt), zone: spaced(timezone ?? defaultZone) })
            : t("start.atOnce", { template, channel })}{" "}
          {t("start.billed")}
        </Text>
        {start.error && (
          <Alert color="red" mt="sm">
            {problemMessage(start.error)}
          </Alert>
        )}
        <Group justify="flex-end" gap="xs" mt="lg">
          <Button variant="default" onClick={close} data-autofocus>
            {t("start.back")}
          </Button>
          <Button loading={start.isPending} onClick={() => start.mutate()}>
            {label}
          </Button>
        </Group>
      </Modal>
    </>
  );
}
