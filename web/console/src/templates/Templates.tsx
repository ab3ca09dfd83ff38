import { Badge, Box, Button, Group, Modal, Select, Stack, Text, TextInput, UnstyledButton } from "@mantine/core";
import { useInterval } from "@mantine/hooks";
import { IconChevronRight, IconPlus, IconRefresh, IconSearch, IconTemplate } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useSearchParams } from "react-router";
import { api, ok, type Schema } from "../api";
import { useTemplates } from "../desk/data/catalog";
import { useLanguage } from "../i18n";
import { ConfirmButton } from "../kit/ConfirmButton";
import kit from "../kit/kit.module.css";
import { facts, fold } from "../kit/text";
import { EmptyState, Loaded, notifyDone, Page, Panel } from "../ui";
import { draftOf } from "./draft";
import { Phone } from "./Phone";
import { useT } from "./texts";
import { languageName, word } from "./wording";

type Template = Schema<"MessageTemplate">;

const pageSize = 50;
const colours: Record<string, string> = {
  APPROVED: "green",
  PENDING: "yellow",
  IN_APPEAL: "yellow",
  REJECTED: "red",
  PAUSED: "red",
  DISABLED: "red",
  GREEN: "green",
  YELLOW: "yellow",
  RED: "red",
};
const keyOf = ({ name, language }: Template) => `${name}/${language}`;

export function Templates({ channel, channels }: { channel: string; channels: string[] }) {
  const t = useT();
  const query = useTemplates(channel);
  const [, setParams] = useSearchParams();
  const [search, setSearch] = useState("");
  const [status, setStatus] = useState<string | null>(null);
  const [limit, setLimit] = useState(pageSize);
  const [opened, setOpened] = useState<string>();
  const all = query.data ?? [];
  // No event tells of Meta's verdict.
  useInterval(() => all.some(({ status }) => status === "PENDING") && query.refetch(), 3_000, { autoInvoke: true });
  const sync = useMutation({
    mutationFn: () => ok(api.POST("/channels/{name}/templates/sync", { params: { path: { name: channel } } })),
    async onSuccess({ synced }) {
      await query.refetch();
      notifyDone(t("list.synced", { count: synced }));
    },
  });
  const found = all.filter(
    (template) =>
      (!status || template.status === status) &&
      fold(`${template.name} ${draftOf(template).body}`).includes(fold(search)),
  );
  const chosen = all.find((template) => keyOf(template) === opened);
  const actions = (
    <>
      <Button
        variant="default"
        leftSection={<IconRefresh size={16} aria-hidden />}
        loading={sync.isPending}
        onClick={() => sync.mutate()}
      >
        {t("list.sync")}
      </Button>
      <Button
        component={Link}
        to={`/templates/new?channel=${channel}`}
        leftSection={<IconPlus size={16} aria-hidden />}
      >
        {t("list.add")}
      </Button>
    </>
  );
  const rows = () => {
    if (all.length === 0)
      return <EmptyState icon={IconTemplate} title={t("list.empty")} description={t("list.emptyHint")} />;
    if (found.length === 0) return <EmptyState icon={IconSearch} title={t("list.noMatch")} />;
    return (
      <ul className={kit.rows} aria-label={t("list.title")}>
        {found.slice(0, limit).map((template) => (
          <Row key={keyOf(template)} template={template} onOpen={() => setOpened(keyOf(template))} />
        ))}
      </ul>
    );
  };
  return (
    <Page title={t("list.title")} description={t("list.about")} actions={actions}>
      <Group gap="xs">
        {channels.length > 1 && (
          <Select
            aria-label={t("list.channel")}
            data={channels}
            value={channel}
            onChange={(name) => name && setParams({ channel: name })}
          />
        )}
        <TextInput
          type="search"
          flex="1 1 160px"
          aria-label={t("list.search")}
          placeholder={t("list.search")}
          leftSection={<IconSearch size={16} aria-hidden />}
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
        <Select
          w={160}
          aria-label={t("list.status")}
          placeholder={t("list.anyStatus")}
          data={[...new Set(all.map(({ status }) => status))].map((value) => ({ value, label: word("status", value) }))}
          value={status}
          onChange={setStatus}
          clearable
        />
      </Group>
      <Panel flush>
        <Loaded query={query}>{rows}</Loaded>
      </Panel>
      {found.length > limit && (
        <Button variant="default" onClick={() => setLimit(limit + pageSize)}>
          {t("list.more")}
        </Button>
      )}
      <Modal
        opened={!!chosen}
        onClose={() => setOpened(undefined)}
        title={chosen?.name}
        size={380}
        closeButtonProps={{ "aria-label": t("list.close") }}
      >
        {chosen && <Details channel={channel} template={chosen} onDeleted={query.refetch} />}
      </Modal>
    </Page>
  );
}

function Standing({ template: { status, quality } }: { template: Template }) {
  return (
    <>
      <Badge color={colours[status] ?? "gray"}>{word("status", status || "UNKNOWN")}</Badge>
      {quality && colours[quality] && (
        <Badge variant="dot" color={colours[quality]}>
          {word("quality", quality)}
        </Badge>
      )}
    </>
  );
}

function Facts({ template: { category, nextCategory, language, reason } }: { template: Template }) {
  const t = useT();
  const moving = nextCategory && t("list.moving", { category: word("category", nextCategory) });
  return (
    <>
      <Text c="dimmed" fz="xs">
        {facts(word("category", category), languageName(language, useLanguage()), moving)}
      </Text>
      {reason && (
        <Text c="var(--bad)" fz="xs">
          {t("list.reason", { reason })}
        </Text>
      )}
    </>
  );
}

function Row({ template, onOpen }: { template: Template; onOpen(): void }) {
  return (
    <li className={kit.row}>
      <Box flex={1} miw={0}>
        <Group gap="2px 8px">
          <UnstyledButton className={kit.open} fw={560} fz="sm" style={{ overflowWrap: "anywhere" }} onClick={onOpen}>
            {template.name}
          </UnstyledButton>
          <Standing template={template} />
        </Group>
        <Text fz={13} truncate my={2}>
          {draftOf(template).body}
        </Text>
        <Facts template={template} />
      </Box>
      <IconChevronRight size={16} color="var(--muted)" aria-hidden />
    </li>
  );
}

function Details({ channel, template, onDeleted }: { channel: string; template: Template; onDeleted(): unknown }) {
  const t = useT();
  const { name, language, category } = template;
  async function remove() {
    const params = { path: { name: channel, template: name }, query: { language } };
    await ok(api.DELETE("/channels/{name}/templates/{template}", { params }));
    void onDeleted();
  }
  return (
    <Stack gap="sm">
      <div>
        <Group gap="xs" mb={4}>
          <Standing template={template} />
        </Group>
        <Facts template={template} />
      </div>
      <Phone channel={channel} draft={draftOf(template)} />
      <Group justify="space-between">
        <ConfirmButton
          label={t("list.delete")}
          question={t("list.deleteQuestion", { name })}
          consequence={t("list.deleteHint")}
          done={t("list.deleted")}
          act={remove}
        />
        {category !== "AUTHENTICATION" && (
          <Button
            variant="default"
            component={Link}
            to={`/templates/new?channel=${channel}`}
            state={{ copy: draftOf(template) }}
          >
            {t("list.copy")}
          </Button>
        )}
      </Group>
    </Stack>
  );
}
