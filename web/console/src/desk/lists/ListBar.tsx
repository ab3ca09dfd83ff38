import { Button, Group, Menu } from "@mantine/core";
import { IconCheck, IconChevronDown, IconFilter } from "@tabler/icons-react";
import { useDesk } from "../../api";
import { useT } from "../texts";

interface Props {
  queue?: string;
  onQueue(queue?: string): void;
  selecting: boolean;
  onSelect: (() => void) | false;
}

/** Filters a list by queue, and starts or ends a selection. */
export function ListBar({ queue, onQueue, selecting, onSelect }: Props) {
  const t = useT();
  const queues = useDesk().data?.queues.filter(({ visible }) => visible) ?? [];
  const options = [{ name: undefined, title: t("list.allQueues") }, ...queues];
  return (
    <Group justify="space-between" wrap="nowrap" px={9} pt={6}>
      <Menu position="bottom-start" width={220}>
        <Menu.Target>
          <Button
            size="compact-xs"
            variant={queue ? "light" : "subtle"}
            color={queue ? undefined : "gray"}
            leftSection={<IconFilter size={13} />}
            rightSection={<IconChevronDown size={13} />}
          >
            {options.find(({ name }) => name === queue)?.title}
          </Button>
        </Menu.Target>
        <Menu.Dropdown mah={360} style={{ overflowY: "auto" }}>
          {options.map(({ name, title }) => (
            <Menu.Item
              key={name ?? ""}
              rightSection={name === queue && <IconCheck size={14} />}
              onClick={() => onQueue(name)}
            >
              {title}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {onSelect && (
        <Button size="compact-xs" variant="subtle" color="gray" flex="none" onClick={onSelect}>
          {t(selecting ? "list.stopSelecting" : "list.select")}
        </Button>
      )}
    </Group>
  );
}
