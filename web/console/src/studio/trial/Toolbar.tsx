import { ActionIcon, Button, Menu, SegmentedControl, Tooltip } from "@mantine/core";
import { IconArrowBackUp, IconChevronDown, IconRefresh } from "@tabler/icons-react";
import { useState } from "react";
import { ChannelIcon } from "../../ui";
import { useStudio } from "../builder/store";
import { JumpDialog } from "./dialogs";
import { SaveTest } from "./SaveTest";
import { useSession, useSetup } from "./session";
import { useT } from "./texts";
import css from "./trial.module.css";
import type { Player } from "./usePlayer";

const channelTypes = ["whatsapp", "instagram", "webchat"] as const;

export function Toolbar({ player }: { player: Player }) {
  const t = useT();
  const [setup, changeSetup] = useSetup();
  const begun = useSession(({ steps }) => steps.length > 0);
  const selected = useStudio(({ selected }) => (selected.length === 1 ? selected[0] : undefined));
  const [jumping, setJumping] = useState(false);
  return (
    <div className={css.toolbar}>
      <SegmentedControl
        size="xs"
        mr="auto"
        aria-label={t("toolbar.channel")}
        classNames={{ innerLabel: css.channel }}
        data={channelTypes.map((value) => ({ value, label: <ChannelIcon type={value} /> }))}
        value={setup.channelType}
        onChange={(channelType) => changeSetup({ channelType })}
      />
      <Tooltip label={t("toolbar.undo")}>
        <ActionIcon aria-label={t("toolbar.undo")} disabled={!begun} onClick={player.undo}>
          <IconArrowBackUp size={18} />
        </ActionIcon>
      </Tooltip>
      <Tooltip label={t("toolbar.restart")}>
        <ActionIcon aria-label={t("toolbar.restart")} onClick={() => player.restart()}>
          <IconRefresh size={18} />
        </ActionIcon>
      </Tooltip>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button size="compact-sm" variant="subtle" color="gray" rightSection={<IconChevronDown size={14} />}>
            {t("toolbar.from")}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item disabled={!selected} onClick={() => selected && player.restart({ jump: { block: selected } })}>
            {t("toolbar.fromSelected")}
          </Menu.Item>
          <Menu.Item onClick={() => setJumping(true)}>{t("toolbar.fromAny")}</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <SaveTest />
      {jumping && <JumpDialog take={async (step) => player.restart(step)} onClose={() => setJumping(false)} />}
    </div>
  );
}
