import { Button } from "@mantine/core";
import { IconBrandWhatsapp } from "@tabler/icons-react";
import { Link, Route, Routes, useSearchParams } from "react-router";
import { atLeast, useMe } from "../api";
import { useWhatsAppChannels } from "../desk/data/catalog";
import { NotFound } from "../shell/deadEnds";
import { EmptyState, Loaded, Page, PageSkeleton, Panel } from "../ui";
import { Editor } from "./Editor";
import { Templates } from "./Templates";
import { useT } from "./texts";

export default function Area() {
  const query = useWhatsAppChannels();
  const asked = useSearchParams()[0].get("channel");
  return (
    <Loaded query={query} skeleton={<PageSkeleton />}>
      {(channels) => {
        const channel = channels.find((name) => name === asked) ?? channels[0];
        if (!channel) return <NoChannel />;
        return (
          <Routes>
            <Route index element={<Templates key={channel} channel={channel} channels={channels} />} />
            <Route path="new" element={<Editor channel={channel} />} />
            <Route path="*" element={<NotFound />} />
          </Routes>
        );
      }}
    </Loaded>
  );
}

function NoChannel() {
  const t = useT();
  const connect = atLeast(useMe(), "admin") && (
    <Button component={Link} to="/settings/channels">
      {t("list.connect")}
    </Button>
  );
  return (
    <Page title={t("list.title")}>
      <Panel flush>
        <EmptyState
          icon={IconBrandWhatsapp}
          title={t("list.noChannel")}
          description={t("list.noChannelHint")}
          action={connect}
        />
      </Panel>
    </Page>
  );
}
