import { Button, Group, Loader, Modal } from "@mantine/core";
import { IconDownload, IconFileOff, IconFileText, IconPhoto } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { webURL } from "../../../../shared/text";
import { useFormat } from "../../i18n";
import type { Message } from "../data/types";
import { useT } from "../texts";
import { named } from "../wording";
import css from "./content.module.css";
import type { ShownMedia } from "./shown";
import { Tile } from "./Tile";

export const fileURL = (id: string) => `/api/v1/files/${encodeURIComponent(id)}/content`;

/** Shows or plays a file. What the browser cannot becomes a link to it. */
export function MediaView({ media, file }: { media: ShownMedia; file?: Message["file"] }) {
  const t = useT();
  const format = useFormat();
  const [broken, setBroken] = useState(false);
  const kind = named("kind", media.voice ? "voice" : media.kind);
  const name = media.filename || file?.filename || kind;
  const id = file?.id ?? media.fileId;
  const src = id ? fileURL(id) : webURL(media.url);

  if (file?.status === "pending") {
    return (
      <Tile icon={IconFileText} title={name} end={<Loader size="xs" />}>
        <span>{t("content.filePending")}</span>
      </Tile>
    );
  }
  if (!src || (file && file.status !== "stored")) {
    return (
      <Tile icon={IconFileOff} title={name}>
        <span title={file?.error}>
          {t(file?.status.startsWith("eras") ? "content.fileErased" : "content.fileLost")}
        </span>
      </Tile>
    );
  }
  // The console's policy lets it load nothing from another site.
  if (!id && new URL(src).origin !== location.origin) {
    return (
      <Tile icon={media.kind === "image" ? IconPhoto : IconFileText} title={name} href={src}>
        <span>{new URL(src).host}</span>
      </Tile>
    );
  }
  const onError = () => setBroken(true);
  switch (broken ? "document" : media.kind) {
    case "image":
      return <Picture src={src} name={name} onError={onError} />;
    case "sticker":
      return <img className={css.sticker} src={src} alt={name} onError={onError} />;
    case "video":
      // biome-ignore lint/a11y/useMediaCaption: a customer's video has none
      return <video className={css.video} src={src} controls preload="metadata" aria-label={name} onError={onError} />;
    case "audio":
      return <Sound src={src} name={name} onError={onError} />;
  }
  return (
    <Tile icon={IconFileText} title={name} href={src} end={<IconDownload size={16} className={css.end} />}>
      <span>{[kind, file?.size && format.bytes(file.size)].filter(Boolean).join(" · ")}</span>
    </Tile>
  );
}

interface Source {
  src: string;
  name: string;
  onError(): void;
}

function Picture({ src, name, onError }: Source) {
  const t = useT();
  const [opened, setOpened] = useState(false);
  return (
    <>
      <button
        type="button"
        className={css.picture}
        aria-label={t("content.enlarge", { name })}
        onClick={() => setOpened(true)}
      >
        <img src={src} alt={name} loading="lazy" onError={onError} />
      </button>
      <Modal
        opened={opened}
        onClose={() => setOpened(false)}
        title={name}
        size="auto"
        centered
        closeButtonProps={{ "aria-label": t("dismiss") }}
      >
        <img className={css.enlarged} src={src} alt={name} />
        <Group justify="flex-end" mt="sm">
          <Button
            component="a"
            href={src}
            download={name}
            target="_blank"
            rel="noopener noreferrer"
            variant="default"
            leftSection={<IconDownload size={16} />}
          >
            {t("content.download")}
          </Button>
        </Group>
      </Modal>
    </>
  );
}

const speeds = [1, 1.5, 2];

function Sound({ src, name, onError }: Source) {
  const t = useT();
  const player = useRef<HTMLAudioElement>(null);
  const [speed, setSpeed] = useState(1);
  const faster = () => {
    const next = speeds[speeds.indexOf(speed) + 1] ?? 1;
    setSpeed(next);
    if (player.current) player.current.playbackRate = next;
  };
  return (
    <div className={css.sound}>
      {/* biome-ignore lint/a11y/useMediaCaption: a voice note has none */}
      <audio ref={player} src={src} controls preload="metadata" aria-label={name} onError={onError} />
      <Button
        size="compact-xs"
        variant="default"
        radius="xl"
        w={44}
        aria-label={t("content.speed", { speed })}
        onClick={faster}
      >
        {speed}×
      </Button>
    </div>
  );
}
