import { Button, Group, NativeSelect, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useMe } from "../../api";
import kit from "../../kit/kit.module.css";
import { slug } from "../../kit/text";
import { queueOption, type Stored, useResourceChanges, useResources } from "../../resources/api";
import { Loaded, RowsSkeleton } from "../../ui";
import { useT } from "../texts";
import type { PartProps } from "./values";

export function FlowChoice({ form }: PartProps) {
  const t = useT();
  const [offered, setOffered] = useState(false);
  const choose = (flow: string) => {
    form.setFieldValue("flow", flow);
    setOffered(false);
  };
  return (
    <Loaded query={useResources("Flow")} skeleton={<RowsSkeleton rows={1} />}>
      {(flows) => (
        <Stack gap="xs">
          <NativeSelect
            label={t("channels.flow")}
            description={t("channels.flowHint")}
            disabled={flows.length === 0}
            data={[
              { value: "", label: t(flows.length > 0 ? "channels.chooseFlow" : "channels.noFlows"), disabled: true },
              ...flows.map(({ name }) => name),
            ]}
            {...form.getInputProps("flow")}
          />
          {offered || flows.length === 0 ? (
            <StraightToQueue flows={flows} onMade={choose} />
          ) : (
            <Button variant="subtle" size="compact-sm" mr="auto" ml={-8} onClick={() => setOffered(true)}>
              {t("channels.straight")}
            </Button>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

const handOver = (queue: string) => ({ start: "desk", blocks: { desk: { type: "humanAttendance", queue } } });

function handsOverTo(queue: string, { start = "", blocks = {} }: Stored<"Flow">["spec"]): boolean {
  return Object.keys(blocks).length === 1 && blocks[start]?.type === "humanAttendance" && blocks[start].queue === queue;
}

function freeName(wish: string, taken: { name: string }[]): string {
  let name = wish;
  for (let number = 2; taken.some((other) => other.name === name); number++) name = `${wish}-${number}`;
  return name;
}

/** Makes the smallest flow there is, and a first queue for it if there is none. */
function StraightToQueue({ flows, onMade }: { flows: Stored<"Flow">[]; onMade(flow: string): void }) {
  const t = useT();
  const me = useMe();
  const { put } = useResourceChanges();
  const queues = useResources("Queue");
  const [picked, setPicked] = useState<string>();
  const chosen = picked ?? queues.data?.[0]?.name;
  const title = t("queues.example");
  const making = useMutation({
    async mutationFn() {
      const queue = chosen ?? (await put("Queue", slug(title), { title, members: [me.email] }, 0)).name;
      const made = flows.find(({ spec }) => handsOverTo(queue, spec));
      return (
        made ?? put("Flow", freeName(t("channels.straightName", { queue }).slice(0, 60), flows), handOver(queue), 0)
      );
    },
    onSuccess: ({ name }) => onMade(name),
  });
  return (
    <div className={kit.well}>
      <Text fw={560}>{t("channels.straight")}</Text>
      <Loaded query={queues} skeleton={<RowsSkeleton rows={1} />}>
        {(queues) => (
          <>
            <Text c="dimmed" fz={13}>
              {chosen ? t("channels.straightHint") : t("channels.straightNoQueue", { title })}
            </Text>
            <Group gap="xs" mt="sm">
              {chosen && (
                <NativeSelect
                  aria-label={t("channels.queue")}
                  flex="1 1 160px"
                  data={queues.map(queueOption)}
                  value={chosen}
                  onChange={(event) => setPicked(event.target.value)}
                />
              )}
              <Button variant="default" loading={making.isPending} onClick={() => making.mutate()}>
                {t("channels.createFlow")}
              </Button>
            </Group>
          </>
        )}
      </Loaded>
    </div>
  );
}
