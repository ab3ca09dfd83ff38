import { Box, Button, Text, TextInput } from "@mantine/core";
import { IconFilter } from "@tabler/icons-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { api, ok, type Schema } from "../api";
import { useFormat } from "../i18n";
import { ConfirmButton } from "../kit/ConfirmButton";
import kit from "../kit/kit.module.css";
import { Screen } from "../kit/Screen";
import { facts } from "../kit/text";
import { EmptyState, Loaded, Panel } from "../ui";
import { about, type Filter, useCount, useRefresh, useSegments } from "./api";
import { FormDialog } from "./FormDialog";
import { peoplePath, segmentPath } from "./sections";
import { texts, useT } from "./texts";

type Segment = Schema<"Segment">;

export function Segments() {
  const t = useT();
  const start = (
    <Button component={Link} to={peoplePath}>
      {t("segments.start")}
    </Button>
  );
  return (
    <Screen title={t("segments.title")} description={t("segments.about")}>
      <Panel flush>
        <Loaded query={useSegments()}>
          {(segments) =>
            segments.length === 0 ? (
              <EmptyState
                icon={IconFilter}
                title={t("segments.empty")}
                description={t("segments.emptyHint")}
                action={start}
              />
            ) : (
              <ul className={kit.rows} aria-label={t("segments.title")}>
                {segments.map((segment) => (
                  <SegmentLine key={segment.id} segment={segment} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Panel>
    </Screen>
  );
}

function describe(filter: Filter): string {
  const said = (name: Exclude<keyof Filter, "fields" | "search">) => {
    const value = filter[name];
    const shown = typeof value === "boolean" ? texts(value ? "filters.yes" : "filters.no") : [value].flat().join(", ");
    return shown && `${texts(`filters.${name}`)}: ${shown}`;
  };
  const fields = (filter.fields ?? []).map(({ name, test, value = "" }) =>
    `${name} ${texts(`filters.tests.${test}`)} ${test.startsWith("is") ? value : ""}`.trim(),
  );
  const named = (
    ["tags", "anyTags", "withoutTags", "channel", "consent", "optedOut", "wroteWithinDays", "silentForDays"] as const
  ).map(said);
  return facts(filter.search && `“${filter.search}”`, ...named, ...fields) || texts("segments.everybody");
}

function SegmentLine({ segment }: { segment: Segment }) {
  const t = useT();
  const { number } = useFormat();
  const refresh = useRefresh();
  const count = useCount(segment.filter).data;
  return (
    <li className={kit.row}>
      <Box flex={1} miw={0}>
        <Text fw={560} truncate>
          <Link to={segmentPath(segment)} className={kit.open}>
            {segment.name}
          </Link>
        </Text>
        <Text c="dimmed" fz={13} lineClamp={2}>
          {describe(segment.filter)}
        </Text>
      </Box>
      <Text flex="none" className="tabular">
        {count === undefined ? "…" : t("people.count", { count, number: number(count) })}
      </Text>
      <ConfirmButton
        size="xs"
        label={t("segments.delete")}
        aria-label={`${t("segments.delete")} ${segment.name}`}
        question={t("segments.deleteQuestion", { name: segment.name })}
        consequence={t("segments.deleteHint")}
        done={t("segments.deleted")}
        act={() => ok(api.DELETE("/segments/{id}", about(segment.id))).then(() => void refresh())}
      />
    </li>
  );
}

export function SegmentDialog({ segment, filter, onClose }: { segment?: Segment; filter: Filter; onClose(): void }) {
  const t = useT();
  const navigate = useNavigate();
  const [name, setName] = useState(segment?.name ?? "");
  const body = { name, filter };
  return (
    <FormDialog
      title={t(segment ? "segments.update" : "segments.save")}
      label={t("save")}
      disabled={!name.trim()}
      act={() =>
        ok(segment ? api.PUT("/segments/{id}", { ...about(segment.id), body }) : api.POST("/segments", { body }))
      }
      onDone={() => navigate("/contacts/segments")}
      onClose={onClose}
    >
      <TextInput
        label={t("name")}
        maxLength={80}
        data-autofocus
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <Text c="dimmed" fz={13}>
        {describe(filter)}
      </Text>
    </FormDialog>
  );
}
