import { Button, Select, Text } from "@mantine/core";
import { Link } from "react-router";
import { atLeast, type Schema, useMe } from "../../api";
import { useFormat } from "../../i18n";
import { Figure, Figures } from "../../kit/Figures";
import { Panel } from "../../ui";
import { useAddress } from "../address";
import { useReport } from "../api";
import { FigureTable, Meter, Note, Share } from "../parts";
import { Report } from "../Report";
import { useT } from "../texts";

type Block = Schema<"BlockTraffic">;

export function Traffic() {
  const t = useT();
  const address = useAddress();
  const flows = useReport("flows", address.choice);
  const names = flows.data?.items.map(({ flow }) => flow) ?? [];
  const flow = address.get("flow") ?? names[0];
  const traffic = useReport("traffic", address.choice, flow ? { flow } : null);
  return (
    <Report
      section="traffic"
      query={flow ? traffic : { ...flows, data: flows.data && { ...flows.data, blocks: [], arrows: [] } }}
      files={[{ name: "traffic", filters: { flow } }]}
      isEmpty={({ blocks }) => !blocks.length}
      filters={
        flow && (
          <Select
            aria-label={t("traffic.flow")}
            searchable
            allowDeselect={false}
            data={[...new Set([...names, flow])]}
            value={flow}
            onChange={(flow) => address.set({ flow })}
          />
        )
      }
    >
      {({ blocks }) => <Blocks flow={flow ?? ""} blocks={blocks} />}
    </Report>
  );
}

function Blocks({ flow, blocks }: { flow: string; blocks: Block[] }) {
  const t = useT();
  const format = useFormat();
  const admin = atLeast(useMe(), "admin");
  const busiest = Math.max(...blocks.map(({ entered }) => entered));
  const others = ["waiting", "finished", "failed"] as const;
  return (
    <>
      <Figures>
        {(["dropped", ...others] as const).map((what) => (
          <Figure
            key={what}
            label={t(`traffic.${what}`)}
            value={format.number(blocks.reduce((total, block) => total + block[what], 0))}
          />
        ))}
      </Figures>
      <Panel
        flush
        title={t("traffic.byBlock")}
        description={t("traffic.order")}
        actions={
          admin && (
            <Button component={Link} to={`/studio/flows/edit/${encodeURIComponent(flow)}`} variant="subtle" size="xs">
              {t("traffic.open")}
            </Button>
          )
        }
      >
        <FigureTable
          rows={blocks}
          keyOf={({ block }) => block}
          columns={[
            {
              title: t("traffic.block"),
              cell: ({ block, title }) => (
                <>
                  {title ?? block}{" "}
                  <Text span fz="xs" c="dimmed">
                    {title && block}
                  </Text>
                </>
              ),
            },
            {
              title: t("traffic.entered"),
              cell: ({ entered }) => (
                <>
                  {format.number(entered)}
                  <Meter part={entered} whole={busiest} />
                </>
              ),
            },
            {
              title: t("traffic.dropped"),
              cell: ({ dropped, entered }) => (
                <>
                  <Share part={dropped} whole={entered} />
                  <Meter part={dropped} whole={entered} color="var(--bad)" />
                </>
              ),
            },
            ...others.map((what) => ({ title: t(`traffic.${what}`), cell: (block: Block) => block[what] })),
          ]}
        />
      </Panel>
      <Note>{t("traffic.note")}</Note>
    </>
  );
}
