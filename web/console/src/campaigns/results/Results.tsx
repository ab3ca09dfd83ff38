import { Alert, Button, Group, Stack, Text } from "@mantine/core";
import { IconDownload, IconPlayerPause, IconPlayerPlay } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { Link } from "react-router";
import { useFormat } from "../../i18n";
import { findText } from "../../i18n/texts";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { facts } from "../../kit/text";
import { Page, Panel } from "../../ui";
import { type Campaign, settingsOf, steer } from "../api";
import classes from "../campaigns.module.css";
import { Preview } from "../Preview";
import { Advance, Back, Status } from "../parts";
import { useT } from "../texts";
import { Failures, Funnel } from "./Funnel";
import { Recipients } from "./Recipients";

/** A campaign that has been started. */
export function Results({ campaign }: { campaign: Campaign }) {
  const t = useT();
  const { number, dateTime } = useFormat();
  const { funnel, status, scheduledAt, startedAt, finishedAt } = campaign;
  const waiting = funnel.pending + funnel.queued;
  const when = startedAt
    ? t("results.started", { at: dateTime(startedAt) })
    : scheduledAt && t("results.scheduled", { at: dateTime(scheduledAt) });
  return (
    <Page
      title={campaign.name}
      description={facts(campaign.template, campaign.channel, campaign.createdBy)}
      actions={<Actions campaign={campaign} />}
      width={1080}
    >
      <Back />
      <Standstill campaign={campaign} />
      <div className={classes.split}>
        <Stack>
          <Panel>
            <Stack gap="xs" role="status" aria-label={t("results.progress")}>
              <Group gap="xs">
                <Text fw={600} fz="lg" className="tabular" mr="auto">
                  {t("results.done", { done: number(funnel.total - waiting), total: number(funnel.total) })}
                </Text>
                <Status campaign={campaign} />
              </Group>
              <Advance campaign={campaign} size={10} />
              <Text fz={13} c="dimmed" className="tabular">
                {facts(
                  when,
                  finishedAt && t("results.finished", { at: dateTime(finishedAt) }),
                  waiting > 0 &&
                    t(status === "cancelled" ? "results.neverSent" : "results.left", { shown: number(waiting) }),
                )}
              </Text>
            </Stack>
          </Panel>
          <Funnel campaign={campaign} />
          {campaign.failures.length > 0 && <Failures campaign={campaign} />}
        </Stack>
        <Preview settings={settingsOf(campaign)} campaign={campaign} />
      </div>
      <Recipients campaign={campaign} />
    </Page>
  );
}

/** Why nothing is being sent, if nobody asked for that. */
function Standstill({ campaign: { status, cause, reason } }: { campaign: Campaign }) {
  const t = useT();
  if (!cause) return null;
  const known = findText(`campaignStops.${cause}`);
  return (
    <Alert color="yellow" title={t(status === "paused" ? "results.stopped" : "results.waiting")}>
      {known}
      <Text fz={known ? "xs" : "sm"} c={known && "dimmed"} lang="en">
        {reason}
      </Text>
    </Alert>
  );
}

function Actions({ campaign: { id, name, status } }: { campaign: Campaign }) {
  const t = useT();
  const action = useMutation({ mutationFn: (which: "pause" | "resume") => steer(id, which) });
  return (
    <>
      <Button
        component="a"
        href={`/api/v1/campaigns/${id}/recipients.csv`}
        download
        variant="default"
        leftSection={<IconDownload size={16} aria-hidden />}
      >
        {t("results.download")}
      </Button>
      {(status === "running" || status === "paused") && (
        <ConfirmButton
          label={t("results.cancel")}
          question={t("results.cancelQuestion", { name })}
          consequence={t("results.cancelHint")}
          done={t("results.cancelled")}
          act={() => steer(id, "cancel")}
        />
      )}
      {status === "paused" && (
        <>
          <Button component={Link} to={`/campaigns/${id}/edit`} variant="default">
            {t("results.edit")}
          </Button>
          <Button
            loading={action.isPending}
            leftSection={<IconPlayerPlay size={16} aria-hidden />}
            onClick={() => action.mutate("resume")}
          >
            {t("results.resume")}
          </Button>
        </>
      )}
      {(status === "running" || status === "scheduled") && (
        <Button
          loading={action.isPending}
          leftSection={<IconPlayerPause size={16} aria-hidden />}
          onClick={() => action.mutate("pause")}
        >
          {t(status === "running" ? "results.pause" : "results.unschedule")}
        </Button>
      )}
    </>
  );
}
