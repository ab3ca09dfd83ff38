import { Box, Button, Group, Text, TextInput } from "@mantine/core";
import { IconChevronRight, IconPlus, IconSearch } from "@tabler/icons-react";
import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { EmptyState, Loaded, Panel } from "../ui";
import { useArea } from "./area";
import classes from "./kit.module.css";
import { Screen } from "./Screen";
import { fold } from "./text";
import { useT } from "./texts";

export interface Row {
  id: string;
  title: string;
  detail?: string;
  picture?: ReactNode;
  badges?: ReactNode;
  /** Takes the place of the link to an editor. */
  action?: ReactNode;
}

interface Props<Item> {
  section: string;
  query: UseQueryResult<Item[]>;
  row(item: Item): Row;
  /** Another way to add, beside the usual one. */
  otherAdd?: ReactNode;
}

const fewEnoughToScan = 7;

/** The list of a section, with its loading, error and empty states. */
export function Collection<Item>({ section, query, row, otherAdd }: Props<Item>) {
  const t = useT();
  const { sections, newPath, text } = useArea();
  const [search, setSearch] = useState("");
  const count = query.data?.length ?? 0;
  const add = (
    <>
      {otherAdd}
      <Button component={Link} to={newPath(section)} leftSection={<IconPlus size={16} aria-hidden />}>
        {text(`${section}.add`)}
      </Button>
    </>
  );
  const list = (items: Item[]) => {
    if (count === 0)
      return (
        <EmptyState
          icon={sections[section]?.icon}
          title={text(`${section}.empty`)}
          description={text(`${section}.emptyHint`)}
          action={add}
        />
      );
    const found = items.map(row).filter(({ title, detail = "" }) => fold(`${title} ${detail}`).includes(fold(search)));
    if (found.length === 0) return <EmptyState icon={IconSearch} title={t("list.noMatch")} />;
    return (
      <ul className={classes.rows} aria-label={text(`${section}.title`)}>
        {found.map((item) => (
          <Line key={item.id} section={section} {...item} />
        ))}
      </ul>
    );
  };
  return (
    <Screen title={text(`${section}.title`)} description={text(`${section}.about`)} actions={count > 0 && add}>
      {(count > fewEnoughToScan || search) && (
        <TextInput
          type="search"
          aria-label={t("list.search")}
          placeholder={t("list.search")}
          leftSection={<IconSearch size={16} aria-hidden />}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      <Panel flush>
        <Loaded query={query}>{list}</Loaded>
      </Panel>
    </Screen>
  );
}

function Line({ section, id, title, detail, picture, badges, action }: Row & { section: string }) {
  const { editPath } = useArea();
  return (
    <li className={classes.row}>
      {picture}
      <Box flex={1} miw={0}>
        <Group gap="2px 8px">
          <Text fw={560} truncate>
            {action ? (
              title
            ) : (
              <Link to={editPath(section, id)} className={classes.open}>
                {title}
              </Link>
            )}
          </Text>
          {badges}
        </Group>
        {detail && (
          <Text c="dimmed" fz={13} lineClamp={2} style={{ overflowWrap: "anywhere" }}>
            {detail}
          </Text>
        )}
      </Box>
      {action ?? <IconChevronRight size={16} color="var(--muted)" aria-hidden />}
    </li>
  );
}

export function Tile({ children }: { children: ReactNode }) {
  return <span className={classes.tile}>{children}</span>;
}
