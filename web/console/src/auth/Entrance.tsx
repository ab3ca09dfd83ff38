import { Alert, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { problemMessage } from "../api";
import { LanguageSwitch } from "../shell/preferences";
import { useTitle } from "../ui";
import logo from "../ui/logo.svg";
import classes from "./auth.module.css";

interface Props {
  title: string;
  description?: string;
  error?: unknown;
  children?: ReactNode;
  footnote?: ReactNode;
}

/** The frame of the pages that need no session. */
export function Entrance({ title, description, error, children, footnote }: Props) {
  useTitle(title);
  return (
    <main className={classes.page}>
      <div className={classes.brand}>
        <img src={logo} alt="" width={32} height={32} />
        flowai
      </div>
      <Stack className={classes.card} gap="md">
        <div>
          <Title order={1}>{title}</Title>
          {description && (
            <Text c="dimmed" mt={6}>
              {description}
            </Text>
          )}
        </div>
        {error ? (
          <Alert color="red" p="sm">
            {problemMessage(error)}
          </Alert>
        ) : null}
        {children}
        {footnote && (
          <Text size="xs" c="dimmed">
            {footnote}
          </Text>
        )}
      </Stack>
      <LanguageSwitch />
    </main>
  );
}
