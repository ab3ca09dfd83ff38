import { CloseButton, Loader, Text } from "@mantine/core";
import { IconFileText } from "@tabler/icons-react";
import { useFormat } from "../../i18n";
import { fileURL } from "../content/MediaView";
import type { Attachment } from "../data/drafts";
import { useT } from "../texts";
import css from "./composer.module.css";
import type { Uploads } from "./useUploads";

interface Props {
  files: Attachment[];
  running: Uploads["running"];
  onRemove(file: Attachment): void;
}

export function Attachments({ files, running, onRemove }: Props) {
  const t = useT();
  const format = useFormat();
  if (files.length + running.length === 0) return null;
  return (
    <ul className={css.files} aria-label={t("composer.attachments")}>
      {files.map((file) => (
        <li key={file.fileId}>
          {/^image\/(jpeg|png|webp|gif)/.test(file.mimeType) ? (
            <img src={fileURL(file.fileId)} alt="" />
          ) : (
            <span>
              <IconFileText size={18} />
            </span>
          )}
          <Label name={file.name} detail={format.bytes(file.size)} />
          <CloseButton
            size="sm"
            aria-label={t("composer.remove", { name: file.name })}
            onClick={() => onRemove(file)}
          />
        </li>
      ))}
      {running.map(({ key, name }) => (
        <li key={key}>
          <span>
            <Loader size="xs" />
          </span>
          <Label name={name} detail={t("composer.uploading")} />
        </li>
      ))}
    </ul>
  );
}

function Label({ name, detail }: { name: string; detail: string }) {
  return (
    <div style={{ minWidth: 0 }}>
      <Text size="xs" fw={520} truncate>
        {name}
      </Text>
      <Text size="xs" c="dimmed">
        {detail}
      </Text>
    </div>
  );
}
