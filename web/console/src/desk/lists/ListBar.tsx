import { Button, Group, Menu } from "@mantine/core";
import { type Icon, IconCheck, IconChevronDown, IconFilter } from "@tabler/icons-react";
import { useDesk } from "../../api";
import type { Ticket } from "../data/types";
import { useT } from "../texts";

interface Props {
  queue?: string;
  onQueue(queue?: string): void;
  kind?: Ticket["kind"];
  /** False in a list that has only one kind. */
  onKind: ((kind?: Ticket["kind"]) => void) | false;
  selecting: boolean;
  onSelect: (() => void) | false;
}

/** Filters a list, and starts or ends a selection. */
export function ListBar({ queue, onQueue, kind, onKind, selecting, onSelect }: Props) {
  const t = useT();
  const queues = useDesk().data?.queues.filter(({ visible }) => visible) ?? [];
  const kinds = (["human", "ai"] as const).map((name) => ({ name, title: t(`list.kind.${name}`) }));
  return (
    <Group justify="space-between" wrap="nowrap" gap={4} px={9} pt={6}>
      <Filter icon={IconFilter} any={t("list.allQueues")} options={queues} value={queue} onChange={onQueue} />
      {onKind && <Filter any={t("list.kind.any")} options={kinds} value={kind} onChange={onKind} />}
      {onSelect && (
        <Button size="compact-xs" variant="subtle" color="gray" flex="none" onClick={onSelect}>
          {t(selecting ? "list.stopSelecting" : "list.select")}
        </Button>
      )}
    </Group>
  );
}

interface FilterProps<Name> {
  icon?: Icon;
  /** What no filter is called. */
  any: string;
  options: { name: Name; title: string }[];
  value?: Name;
  onChange(value?: Name): void;
}

function Filter<Name extends string>({ icon: Glyph, any, options, value, onChange }: FilterProps<Name>) {
  const all = [{ name: undefined, title: any }, ...options];
  return (
    <Menu position="bottom-start" width={220}>
      <Menu.Target>
        <Button
          size="compact-xs"
          variant={value ? "light" : "subtle"}
          color={value ? undefined : "gray"}
          leftSection={Glyph && <Glyph size={13} />}
          rightSection={<IconChevronDown size={13} />}
        >
          {all.find(({ name }) => name === value)?.title}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah={360} style={{ overflowY: "auto" }}>
        {all.map(({ name, title }) => (
          <Menu.Item
            key={name ?? ""}
            rightSection={name === value && <IconCheck size={14} />}
            onClick={() => onChange(name)}
          >
            {title}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
