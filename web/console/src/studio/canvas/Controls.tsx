import { Button, Divider, Menu } from "@mantine/core";
import { IconCopy, IconFocusCentered, IconMinus, IconPlus, IconTrash, IconWand } from "@tabler/icons-react";
import { Panel, useReactFlow } from "@xyflow/react";
import { IconButton } from "../builder/IconButton";
import { useStudio, useStudioStore } from "../builder/store";
import { tidy } from "../model/layout";
import { useT } from "../texts";
import classes from "./canvas.module.css";
import { PaletteMenu } from "./Palette";
import { useAdding } from "./useAdding";

export const fitting = { maxZoom: 1, padding: 48 };

interface Props {
  /** There is no room for the palette. */
  narrow: boolean;
  arrowChosen: boolean;
  duplicate(): void;
  remove(): void;
}

export function Controls({ narrow, arrowChosen, duplicate, remove }: Props) {
  const t = useT();
  const store = useStudioStore();
  const { zoomIn, zoomOut, fitView } = useReactFlow();
  const add = useAdding();
  const blockChosen = useStudio(({ selected }) => selected.length > 0);
  const arrange = () => {
    store.getState().replace(tidy(store.getState().definition));
    requestAnimationFrame(() => fitView(fitting));
  };
  return (
    <Panel position="bottom-left" className={classes.controls}>
      {narrow && (
        <Menu position="top-start">
          <Menu.Target>
            <Button variant="light" size="compact-sm">
              {t("palette.add")}
            </Button>
          </Menu.Target>
          <PaletteMenu onPick={(kind) => add(kind)} />
        </Menu>
      )}
      <IconButton label={t("canvas.zoomOut")} icon={IconMinus} onClick={() => zoomOut()} />
      <IconButton label={t("canvas.zoomIn")} icon={IconPlus} onClick={() => zoomIn()} />
      <IconButton label={t("canvas.fit")} icon={IconFocusCentered} onClick={() => fitView(fitting)} />
      <IconButton label={t("canvas.tidy")} icon={IconWand} onClick={arrange} />
      {(blockChosen || arrowChosen) && <Divider orientation="vertical" mx={3} />}
      {blockChosen && <IconButton label={t("canvas.duplicate")} icon={IconCopy} onClick={duplicate} />}
      {(blockChosen || arrowChosen) && <IconButton label={t("canvas.remove")} icon={IconTrash} onClick={remove} />}
    </Panel>
  );
}
