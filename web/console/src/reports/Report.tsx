import { Button, Group, Menu, Text } from "@mantine/core";
import { IconChevronDown, IconDownload } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Screen } from "../kit/Screen";
import { spaced } from "../kit/TimeZoneInput";
import { EmptyState, ErrorState, Panel, RowsSkeleton } from "../ui";
import { useLastError } from "../ui/hooks";
import { useAddress } from "./address";
import { type Coverage, type ReportFile, type ReportQuery, useDownload, useRange } from "./api";
import { Backlog } from "./parts";
import { presetOf } from "./range/days";
import { RangePicker, useRangeText } from "./range/RangePicker";
import classes from "./reports.module.css";
import { type Section, sections } from "./sections";
import { useT } from "./texts";

type Offer = ReportFile & { label?: string };

interface Props<Data> {
  section: Section;
  query: ReportQuery<Data>;
  /** Where there are several, each has a label. */
  files: Offer[];
  filters?: ReactNode;
  isEmpty(data: Data): boolean;
  children(data: Data): ReactNode;
}

/** What every report's page has: its range, its downloads, and its states. */
export function Report<Data extends Coverage>({ section, query, files, filters, isEmpty, children }: Props<Data>) {
  const t = useT();
  const address = useAddress();
  const rangeText = useRangeText();
  const range = useRange(address.choice);
  const error = useLastError(query);
  const { data } = query;
  const empty = !data || isEmpty(data);
  return (
    <Screen
      width={1040}
      title={t(`${section}.title`)}
      description={t(`${section}.about`)}
      actions={<Downloads files={files} disabled={empty} />}
    >
      <Group gap="xs">
        <RangePicker choice={address.choice} onChange={address.set} />
        {filters}
        {range && data && (
          <Text fz="xs" c="dimmed" ml={4}>
            {presetOf(address.choice) && `${rangeText(range)} · `}
            {spaced(range.timezone)}
          </Text>
        )}
      </Group>
      <Backlog rows={data?.backlog} />
      {data && !empty ? (
        <div className={classes.body} aria-busy={query.isPlaceholderData}>
          {children(data)}
        </div>
      ) : (
        <Panel flush>
          {data ? (
            <EmptyState
              icon={sections[section].icon}
              title={t(`${section}.empty`)}
              description={t(`${section}.emptyHint`)}
            />
          ) : error ? (
            <ErrorState error={error} onRetry={query.refetch} />
          ) : (
            <RowsSkeleton rows={6} />
          )}
        </Panel>
      )}
    </Screen>
  );
}

function Downloads({ files, disabled }: { files: Offer[]; disabled: boolean }) {
  const t = useT();
  const { mutate, isPending } = useDownload(useAddress().choice);
  const only = files.length === 1 ? files[0] : undefined;
  const button = (
    <Button
      variant="default"
      disabled={disabled}
      loading={isPending}
      leftSection={<IconDownload size={16} aria-hidden />}
      rightSection={!only && <IconChevronDown size={14} aria-hidden />}
      onClick={only && (() => mutate(only))}
    >
      {t("download")}
    </Button>
  );
  if (only) return button;
  return (
    <Menu position="bottom-end">
      <Menu.Target>{button}</Menu.Target>
      <Menu.Dropdown>
        {files.map((file) => (
          <Menu.Item key={file.name} onClick={() => mutate(file)}>
            {file.label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
