import { Button, Group, Skeleton, Stack, Text } from "@mantine/core";
import { type Icon, IconAlertTriangle, IconInbox } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { problemMessage } from "../api/problem";
import { useT } from "../texts";
import { type Failing, useLastError } from "./hooks";
import classes from "./ui.module.css";

interface EmptyProps {
  icon?: Icon;
  title: string;
  description?: ReactNode;
  action?: ReactNode;
  tone?: "bad";
}

/** Says why there is nothing here, and what to do. It is centred in a box that has a height. */
export function EmptyState({ icon: Mark = IconInbox, title, description, action, tone }: EmptyProps) {
  return (
    <div className={classes.state} data-tone={tone} role={tone && "alert"}>
      <span className={classes.mark}>
        <Mark size={22} aria-hidden />
      </span>
      <Text fw={600} fz={15}>
        {title}
      </Text>
      {description && (
        <Text c="dimmed" maw={380}>
          {description}
        </Text>
      )}
      {action && <Group mt="sm">{action}</Group>}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => unknown }) {
  const t = useT();
  const retry = onRetry && (
    <Button variant="default" onClick={() => onRetry()}>
      {t("common.retry")}
    </Button>
  );
  return (
    <EmptyState
      tone="bad"
      icon={IconAlertTriangle}
      title={t("failures.title")}
      description={problemMessage(error)}
      action={retry}
    />
  );
}

export function RowsSkeleton({ rows = 4, avatar = false }: { rows?: number; avatar?: boolean }) {
  const t = useT();
  return (
    <Stack p="md" gap="lg" role="status" aria-label={t("common.loading")} className={classes.late}>
      {[...Array(rows).keys()].map((row) => (
        <Group key={row} gap="sm" wrap="nowrap">
          {avatar && <Skeleton circle height={36} flex="none" />}
          <Stack gap={8} flex={1}>
            <Skeleton height={10} width={`${30 + ((row * 17) % 25)}%`} />
            <Skeleton height={8} width={`${85 - ((row * 13) % 30)}%`} />
          </Stack>
        </Group>
      ))}
    </Stack>
  );
}

export function PageSkeleton() {
  return (
    <div className={classes.page}>
      <div className={classes.column} style={{ maxWidth: 960 }}>
        <RowsSkeleton rows={6} />
      </div>
    </div>
  );
}

interface LoadedProps<Data> {
  query: Failing & { data: Data | undefined; refetch(): unknown };
  skeleton?: ReactNode;
  children(data: Data): ReactNode;
}

/** A query's skeleton, error or data. Data that could not be refreshed stays on the screen. */
export function Loaded<Data>({ query, skeleton = <RowsSkeleton />, children }: LoadedProps<Data>) {
  const error = useLastError(query);
  if (query.data !== undefined) return children(query.data);
  return error ? <ErrorState error={error} onRetry={query.refetch} /> : skeleton;
}
