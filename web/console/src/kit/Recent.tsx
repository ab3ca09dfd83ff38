import { Button, Text } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Loaded, Panel } from "../ui";
import classes from "./kit.module.css";
import { useT } from "./texts";

interface Props<Item> {
  title: string;
  empty: string;
  query: UseQueryResult<{ items: Item[] }>;
  children(item: Item): ReactNode;
}

/** The latest records of what is being edited. */
export function Recent<Item extends { id: string }>({ title, empty, query, children }: Props<Item>) {
  const t = useT();
  const refresh = (
    <Button variant="default" size="xs" loading={query.isRefetching} onClick={() => query.refetch()}>
      {t("list.refresh")}
    </Button>
  );
  return (
    <Panel flush title={title} actions={refresh}>
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <Text c="dimmed" p="md">
              {empty}
            </Text>
          ) : (
            <ul className={classes.rows} aria-label={title}>
              {items.map((item) => (
                <li key={item.id} className={classes.row}>
                  <div style={{ flex: 1, minWidth: 0, overflowWrap: "anywhere" }}>{children(item)}</div>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
