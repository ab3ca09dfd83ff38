import { Anchor, Badge, Button, Group, Table } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { Link } from "react-router";
import { useFormat } from "../../i18n";
import { Screen } from "../../kit/Screen";
import { useResources } from "../../resources/api";
import { ResourceSection } from "../../resources/ResourceSection";
import type { Specs } from "../../resources/specs";
import { Loaded, Panel } from "../../ui";
import classes from "../ai.module.css";
import { useCapabilities } from "../api";
import { editPath, newPath } from "../sections";
import { texts, useT } from "../texts";
import { amounts, PriceEditor } from "./PriceEditor";

type Price = Specs["ModelPrice"];

function titleOf({ model, provider }: Price): string {
  return `${model === "*" ? texts("prices.others") : model}${provider ? ` (${provider})` : ""}`;
}

/** A phone has room for the two main prices. The editor has them all. */
function roomFor(field: (typeof amounts)[number]) {
  return field === "input" || field === "output" ? undefined : "sm";
}

export function Prices() {
  return (
    <ResourceSection
      section="prices"
      kind="ModelPrice"
      row={({ spec }) => ({ title: titleOf(spec) })}
      list={<PriceTable />}
      editor={(editing) => <PriceEditor {...editing} />}
    />
  );
}

/** The business's own prices, and those of the list that they leave standing. */
function PriceTable() {
  const t = useT();
  const ai = useCapabilities();
  const own = useResources("ModelPrice");
  const add = (
    <Button component={Link} to={newPath("prices")} leftSection={<IconPlus size={16} aria-hidden />}>
      {t("prices.add")}
    </Button>
  );
  const table = (listed: Price[], stored: NonNullable<typeof own.data>) => (
    <Table className={classes.figures} aria-label={t("prices.title")}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>{t("agents.model")}</Table.Th>
          {amounts.map((field) => (
            <Table.Th key={field} visibleFrom={roomFor(field)}>
              {t(`prices.${field}`)}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {stored.map(({ name, spec }) => (
          <Line key={name} price={spec} to={editPath("prices", name)} own />
        ))}
        {listed
          .filter(({ model }) => !stored.some(({ spec }) => spec.model === model && !spec.provider))
          .map((price) => (
            <Line
              key={price.model}
              price={price}
              to={`${newPath("prices")}?${new URLSearchParams({ model: price.model })}`}
            />
          ))}
      </Table.Tbody>
    </Table>
  );
  return (
    <Screen title={t("prices.title")} description={t("prices.about")} actions={add}>
      <Panel flush>
        <Loaded query={ai}>
          {({ listPrices }) => <Loaded query={own}>{(stored) => table(listPrices, stored)}</Loaded>}
        </Loaded>
      </Panel>
    </Screen>
  );
}

function Line({ price, to, own }: { price: Price; to: string; own?: boolean }) {
  const t = useT();
  const format = useFormat();
  return (
    <Table.Tr>
      <Table.Td>
        <Group gap="2px 8px">
          <Anchor component={Link} to={to} fw={520} className={classes.written}>
            {titleOf(price)}
          </Anchor>
          {own && <Badge>{t("prices.own")}</Badge>}
        </Group>
      </Table.Td>
      {amounts.map((field) => (
        <Table.Td key={field} visibleFrom={roomFor(field)} c={price[field] === undefined ? "dimmed" : undefined}>
          {price[field] === undefined ? "–" : format.dollars(price[field], 6)}
        </Table.Td>
      ))}
    </Table.Tr>
  );
}
