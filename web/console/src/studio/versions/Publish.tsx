import { Alert, Anchor, Button, Checkbox, Group, Modal, Stack, Text, Title } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { problemMessage } from "../../api";
import { useResourceChanges, useResources } from "../../resources/api";
import { notifyDone, notifyProblem } from "../../ui";
import { flowsKey, useVersion } from "../builder/api";
import { useKeeper } from "../builder/keeper";
import { useStudio } from "../builder/store";
import { BeforePublishing } from "../replay/BeforePublishing";
import { useT } from "../texts";
import { Changes } from "./Changes";
import classes from "./versions.module.css";

export function Publish({ disabled, onProblems }: { disabled: boolean; onProblems(): void }) {
  const t = useT();
  const [opened, { open, close }] = useDisclosure();
  const definition = useStudio((studio) => studio.definition);
  const ready = useKeeper(({ revision, kept, theirs }) => !theirs && (revision > 0 || kept !== definition));
  const showProblems = () => {
    close();
    onProblems();
  };
  return (
    <>
      <Button disabled={disabled || !ready} onClick={open}>
        {t("publish.button")}
      </Button>
      <Modal opened={opened} size="lg" title={t("publish.title")} onClose={close} withCloseButton={false}>
        <Review onClose={close} onProblems={showProblems} />
      </Modal>
    </>
  );
}

function Review({ onClose, onProblems }: { onClose(): void; onProblems(): void }) {
  const t = useT();
  const queries = useQueryClient();
  const { put } = useResourceChanges();
  const { name, definition, findings } = useStudio((studio) => studio);
  const { version, baseVersion, publish } = useKeeper((keeper) => keeper);
  // What the user is shown is what they agree to replace.
  const [replaces] = useState(version);
  const [overtaken] = useState(baseVersion > 0 && baseVersion < version);
  const live = useVersion(name, replaces).data;
  const channels = useResources("Channel").data;
  const answering = channels?.filter(({ spec }) => spec.flow === name).map((channel) => channel.name) ?? [];
  const [moving, setMoving] = useState<string[]>([]);
  const errors = findings.filter(({ level }) => level === "error").length;
  const publishing = useMutation({
    mutationFn: () => publish(replaces),
    meta: { inline: true },
    async onSuccess(version) {
      for (const channel of channels?.filter(({ name }) => moving.includes(name)) ?? []) {
        await put("Channel", channel.name, { ...channel.spec, flow: name }, channel.version).catch(notifyProblem);
      }
      for (const queryKey of [flowsKey, ["resources", "Flow"]]) void queries.invalidateQueries({ queryKey });
      notifyDone(t("publish.done", { version }));
      onClose();
    },
  });
  return (
    <Stack>
      <Text c="dimmed">{t("publish.hint")}</Text>
      {findings.length > 0 && (
        <Alert color={errors ? "red" : "yellow"} py="xs">
          {errors ? t("publish.errors", { count: errors }) : t("publish.warnings", { count: findings.length })}{" "}
          <Anchor component="button" inherit onClick={onProblems}>
            {t("publish.seeProblems")}
          </Anchor>
        </Alert>
      )}
      {overtaken && (
        <Alert color="yellow" py="xs">
          {t("saving.overtaken", { version: replaces, baseVersion })}
        </Alert>
      )}
      {errors === 0 && <BeforePublishing />}
      {replaces > 0 && (
        <>
          <Title order={3} size="h4">
            {t("publish.changes", { version: replaces })}
          </Title>
          <div className={classes.changes}>
            <Changes before={live} after={definition} />
          </div>
        </>
      )}
      <Title order={3} size="h4">
        {t("publish.channels")}
      </Title>
      <Stack gap="xs">
        {answering.length > 0 && <Text>{t("flows.answers", { channels: answering.join(", ") })}</Text>}
        {channels
          ?.filter(({ spec }) => spec.flow !== name)
          .map(({ name: channel, spec }) => (
            <Checkbox
              key={channel}
              label={channel}
              description={t("publish.instead", { flow: spec.flow })}
              checked={moving.includes(channel)}
              onChange={({ target }) =>
                setMoving([...moving.filter((other) => other !== channel), ...(target.checked ? [channel] : [])])
              }
            />
          ))}
        {channels?.length === 0 && (
          <Text c="dimmed">
            {t("publish.noChannel")}{" "}
            <Anchor component={Link} to="/settings/channels" inherit>
              {t("publish.connect")}
            </Anchor>
          </Text>
        )}
      </Stack>
      {publishing.error && (
        <Alert color="red" style={{ whiteSpace: "pre-line" }}>
          {problemMessage(publishing.error)}
        </Alert>
      )}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onClose} data-autofocus>
          {t("cancel")}
        </Button>
        <Button disabled={errors > 0} loading={publishing.isPending} onClick={() => publishing.mutate()}>
          {t("publish.button")}
        </Button>
      </Group>
    </Stack>
  );
}
