import { Group, Text, Title } from "@mantine/core";
import { type ReactNode, useId } from "react";
import { useTitle } from "./hooks";
import classes from "./ui.module.css";

interface Props {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A screen that scrolls, with its heading. It also names the tab. */
export function Page({ title, description, actions, children, width = 960 }: Props & { width?: number }) {
  useTitle(title);
  return (
    <div className={classes.page}>
      <div className={classes.column} style={{ maxWidth: width }}>
        <header className={classes.heading}>
          <div>
            <Title order={1}>{title}</Title>
            {description && (
              <Text c="dimmed" mt={4}>
                {description}
              </Text>
            )}
          </div>
          {actions && <Group gap="xs">{actions}</Group>}
        </header>
        {children}
      </div>
    </div>
  );
}

/** A card on a page. `flush` lets a table reach its edges. */
export function Panel({ title, description, actions, children, flush }: Partial<Props> & { flush?: boolean }) {
  const id = useId();
  return (
    <section className={classes.panel} aria-labelledby={title ? id : undefined}>
      {title && (
        <header className={classes.heading}>
          <div>
            <Title order={2} size="h3" id={id}>
              {title}
            </Title>
            {description && (
              <Text c="dimmed" fz={13} mt={2}>
                {description}
              </Text>
            )}
          </div>
          {actions && <Group gap="xs">{actions}</Group>}
        </header>
      )}
      <div className={flush ? undefined : classes.padded}>{children}</div>
    </section>
  );
}
