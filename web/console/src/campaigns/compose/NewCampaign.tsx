import { Button, Stack } from "@mantine/core";
import { IconBrandWhatsapp } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, ok } from "../../api";
import { useWhatsAppChannels } from "../../desk/data/catalog";
import { EmptyState, Loaded, Page, Panel } from "../../ui";
import { keep, type Settings } from "../api";
import classes from "../campaigns.module.css";
import { Preview } from "../Preview";
import { Back } from "../parts";
import { useT } from "../texts";
import { TemplateFields } from "./TemplateFields";

export function NewCampaign() {
  const t = useT();
  return (
    <Page title={t("add")} description={t("addHint")} width={1080}>
      <Back />
      <Loaded query={useWhatsAppChannels()}>
        {([channel]) =>
          channel ? (
            <Form channel={channel} />
          ) : (
            <Panel flush>
              <EmptyState icon={IconBrandWhatsapp} title={t("noChannel")} description={t("noChannelHint")} />
            </Panel>
          )
        }
      </Loaded>
    </Page>
  );
}

function Form({ channel }: { channel: string }) {
  const t = useT();
  const navigate = useNavigate();
  const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const [settings, setSettings] = useState<Settings>({ name: "", channel, template: "", language: "", timezone });
  const create = useMutation({
    mutationFn: () => keep(ok(api.POST("/campaigns", { body: settings }))),
    onSuccess: ({ id }) => navigate(`/campaigns/${id}`, { replace: true }),
  });
  return (
    <div className={classes.split}>
      <Panel>
        <Stack>
          <TemplateFields settings={settings} change={(part) => setSettings({ ...settings, ...part })} />
          <Button
            ml="auto"
            disabled={!settings.name.trim() || !settings.template}
            loading={create.isPending}
            onClick={() => create.mutate()}
          >
            {t("compose.next")}
          </Button>
        </Stack>
      </Panel>
      <Preview settings={settings} />
    </div>
  );
}
