import { Alert, Box, Button, Stack } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import type { ReactNode, Ref } from "react";
import { Link, useNavigate } from "react-router";
import { notifyDone, Panel } from "../ui";
import { useArea } from "./area";
import classes from "./kit.module.css";
import { LeaveGuard, leaving } from "./LeaveGuard";
import { Screen } from "./Screen";
import { useT } from "./texts";
import { type EditingOptions, type Form, useEditing } from "./useEditing";

interface Props<Values> extends EditingOptions<Values> {
  section: string;
  /** Left out for a new item. */
  title?: string;
  /** Stands in the footer, away from Save. */
  removal?: ReactNode;
  /** Loads what somebody else has saved meanwhile. */
  reload?(): unknown;
  /** Takes the place of going back to the list. */
  onSaved?(values: Values): void;
  /** Stands above the form, and is not saved with it. */
  lead?: ReactNode;
  /** Takes the place of Cancel. */
  action?: ReactNode;
  /** A pane next to the page, which sees what is being typed. */
  beside?(form: Form<Values>): ReactNode;
  children(form: Form<Values>): ReactNode;
}

/** The page on which an item of any section is made or changed. */
export function Editor<Values extends object>({
  section,
  title,
  removal,
  reload,
  onSaved,
  lead,
  action,
  beside,
  children,
  ...options
}: Props<Values>) {
  const t = useT();
  const { listPath, text } = useArea();
  const navigate = useNavigate();
  const { form, element, failure, saving, submit } = useEditing(options);

  async function finish() {
    if (!(await submit()).saved) return;
    if (onSaved) return onSaved(form.getValues());
    notifyDone(t("editor.saved"));
    await navigate(listPath(section), leaving);
  }

  return (
    <>
      <Screen within={section} title={title ?? text(`${section}.add`)}>
        <LeaveGuard dirty={form.isDirty()} />
        {lead}
        <Sheet ref={element} onSubmit={finish} busy={saving}>
          <Failure {...failure} reload={reload} />
          {children(form)}
          <div className={classes.footer} data-immersive>
            {removal}
            <Box ml="auto">
              {action ?? (
                <Button component={Link} to={listPath(section)} variant="default">
                  {t("editor.cancel")}
                </Button>
              )}
            </Box>
            <Button type="submit" loading={saving}>
              {t(title === undefined ? "editor.create" : "editor.save")}
            </Button>
          </div>
        </Sheet>
      </Screen>
      {beside?.(form)}
    </>
  );
}

export function Sheet({
  ref,
  onSubmit,
  busy,
  children,
}: {
  ref: Ref<HTMLFormElement>;
  onSubmit(): unknown;
  busy: boolean;
  children: ReactNode;
}) {
  return (
    <form
      ref={ref}
      className={classes.form}
      noValidate
      autoComplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) onSubmit();
      }}
    >
      <Stack>{children}</Stack>
    </form>
  );
}

export function Failure({ message, conflict, reload }: { message?: string; conflict?: boolean; reload?(): unknown }) {
  const t = useT();
  if (!message) return null;
  return (
    <Alert
      data-failure
      tabIndex={-1}
      color={conflict ? "yellow" : "red"}
      icon={<IconAlertTriangle aria-hidden />}
      title={t(conflict ? "editor.conflict" : "editor.refused")}
      style={{ outline: "none" }}
    >
      {conflict ? t("editor.conflictHint") : message}
      {conflict && reload && (
        <Button display="block" mt="sm" size="xs" variant="default" onClick={() => reload()}>
          {t("editor.reload")}
        </Button>
      )}
    </Alert>
  );
}

/** A card of fields. */
export function Fields({
  children,
  ...panel
}: {
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}) {
  return (
    <Panel {...panel}>
      <Stack>{children}</Stack>
    </Panel>
  );
}

/** Fields side by side, where there is room. */
export function Pair({ children }: { children: ReactNode }) {
  return <div className={classes.pair}>{children}</div>;
}
