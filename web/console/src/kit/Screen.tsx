import { Button } from "@mantine/core";
import { IconChevronLeft } from "@tabler/icons-react";
import type { ComponentProps } from "react";
import { Link } from "react-router";
import { ErrorState, Page, Panel, RowsSkeleton, usePhone } from "../ui";
import { useArea } from "./area";
import classes from "./kit.module.css";

/** A page with a way back: to the list that it is `within`, or on a phone to the sections. */
export function Screen({ within, children, ...page }: ComponentProps<typeof Page> & { within?: string }) {
  const { path, listPath, text, notice } = useArea();
  const phone = usePhone();
  return (
    <Page width={800} {...page}>
      {(within || phone) && (
        <Button
          component={Link}
          to={within ? listPath(within) : path}
          className={classes.back}
          variant="subtle"
          color="gray"
          c="dimmed"
          size="compact-sm"
          leftSection={<IconChevronLeft size={16} aria-hidden />}
          styles={{ section: { marginInlineEnd: 2 } }}
        >
          {text(within ? `${within}.title` : "title")}
        </Button>
      )}
      {notice}
      {children}
    </Page>
  );
}

/** Stands in for an editor until its data has come. */
export function Pending({
  within,
  title,
  error,
  retry,
}: {
  within: string;
  title: string;
  error: unknown;
  retry(): unknown;
}) {
  return (
    <Screen within={within} title={title}>
      <Panel flush>{error ? <ErrorState error={error} onRetry={retry} /> : <RowsSkeleton />}</Panel>
    </Screen>
  );
}
