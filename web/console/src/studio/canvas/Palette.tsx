import { Menu, Tooltip, UnstyledButton } from "@mantine/core";
import { Fragment, memo } from "react";
import type { Kind } from "../model/outline";
import { useT } from "../texts";
import classes from "./canvas.module.css";
import { dragType, families, kinds, kindsOf } from "./kinds";
import { useAdding } from "./useAdding";

// The canvas beside it is redrawn at every keystroke.
export const Palette = memo(function Palette() {
  const t = useT();
  const add = useAdding();
  return (
    <section className={classes.palette} aria-label={t("palette.title")}>
      {families.map((family) => (
        <Fragment key={family}>
          <div className={classes.family}>{t(`palette.${family}`)}</div>
          {kindsOf(family).map((kind) => {
            const { Mark } = kinds[kind];
            return (
              <Tooltip key={kind} label={t(`kinds.${kind}.hint`)} position="right" multiline w={240} openDelay={600}>
                <UnstyledButton
                  className={classes.piece}
                  draggable
                  onDragStart={({ dataTransfer }) => dataTransfer.setData(dragType, kind)}
                  onClick={() => add(kind)}
                >
                  <Mark size={16} aria-hidden />
                  {t(`kinds.${kind}.title`)}
                </UnstyledButton>
              </Tooltip>
            );
          })}
        </Fragment>
      ))}
    </section>
  );
});

/** The palette, as the dropdown of a menu. */
export function PaletteMenu({ onPick }: { onPick(kind: Kind): void }) {
  const t = useT();
  return (
    <Menu.Dropdown mah="min(420px, 70dvh)" style={{ overflowY: "auto" }}>
      {families.map((family) => (
        <Fragment key={family}>
          <Menu.Label>{t(`palette.${family}`)}</Menu.Label>
          {kindsOf(family).map((kind) => {
            const { Mark } = kinds[kind];
            return (
              <Menu.Item key={kind} py={4} leftSection={<Mark size={16} aria-hidden />} onClick={() => onPick(kind)}>
                {t(`kinds.${kind}.title`)}
              </Menu.Item>
            );
          })}
        </Fragment>
      ))}
    </Menu.Dropdown>
  );
}
