import { ActionIcon, Menu, TextInput } from "@mantine/core";
import { IconClock, IconForms, IconMapPin, IconPaperclip, IconPlus, IconSend2 } from "@tabler/icons-react";
import { type FormEvent, useState } from "react";
import { FileDialog, FormDialog, PlaceDialog, TimeDialog } from "./dialogs";
import { useT } from "./texts";
import css from "./trial.module.css";
import type { Player } from "./usePlayer";

const extras = {
  file: { Glyph: IconPaperclip, Dialog: FileDialog },
  place: { Glyph: IconMapPin, Dialog: PlaceDialog },
  form: { Glyph: IconForms, Dialog: FormDialog },
  time: { Glyph: IconClock, Dialog: TimeDialog },
};
type Extra = keyof typeof extras;

export function Composer({ player }: { player: Player }) {
  const t = useT();
  const [text, setText] = useState("");
  const [open, setOpen] = useState<Extra>();
  const Dialog = open && extras[open].Dialog;
  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    // The panel says why it was refused, and the words come back.
    player.act({ say: text }).catch(() => setText((typed) => typed || text));
  };
  return (
    <>
      <form className={css.composer} onSubmit={submit}>
        <Menu position="top-start">
          <Menu.Target>
            <ActionIcon size={36} aria-label={t("composer.more")}>
              <IconPlus size={18} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            {Object.entries(extras).map(([name, { Glyph }]) => (
              <Menu.Item key={name} leftSection={<Glyph size={16} />} onClick={() => setOpen(name as Extra)}>
                {t(`${name as Extra}.title`)}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
        <TextInput
          flex={1}
          autoFocus
          autoComplete="off"
          maxLength={4096}
          aria-label={t("composer.message")}
          placeholder={t("composer.placeholder")}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <ActionIcon type="submit" size={36} variant="light" color="brand" aria-label={t("composer.send")}>
          <IconSend2 size={18} />
        </ActionIcon>
      </form>
      {Dialog && <Dialog take={player.act} onClose={() => setOpen(undefined)} />}
    </>
  );
}
