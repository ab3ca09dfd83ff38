import { Button, FileButton, Input, Text } from "@mantine/core";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { original } from "immer";
import { useRef, useState } from "react";
import { maxUploadBytes, upload } from "../../../desk/data/work";
import type { Media } from "../../model/definition";
import { isComputed } from "../expressions/syntax";
import { PickField } from "../fields/Picker";
import { CheckField, TextField } from "../fields/plain";
import { More } from "../form/layout";
import { useValue } from "../form/scope";
import { useRestructure } from "../form/useRestructure";
import css from "../inspector.module.css";
import { useT } from "../texts";

const kinds = ["image", "video", "audio", "document", "sticker"] as const;

function kindOf(mimeType: string, present: string): string {
  if (present === "sticker" && mimeType === "image/webp") return present;
  return kinds.find((kind) => mimeType.startsWith(`${kind}/`)) ?? "document";
}

export function MediaFields() {
  const t = useT();
  const media = useValue<Media>();
  const restructure = useRestructure<Media | undefined>();
  // By the time that an upload ends, its action may have been moved, closed or removed.
  const latest = useRef({ media, restructure });
  latest.current = { media, restructure };
  const [tooLarge, setTooLarge] = useState(false);
  const sending = useMutation({
    mutationFn: upload,
    onSuccess: ({ fileId, name, mimeType }) =>
      latest.current.restructure((held) => {
        if (!held || original(held) !== latest.current.media) return;
        Object.assign(held, { kind: kindOf(mimeType, held.kind), fileId, filename: name });
        delete held.url;
      }),
  });
  function take(file: File | null) {
    if (!file) return;
    setTooLarge(file.size > maxUploadBytes);
    if (file.size <= maxUploadBytes) sending.mutate(file);
  }
  const isStored = Boolean(media?.fileId) && !media?.url;
  const isUploaded = isStored && !isComputed(media?.fileId ?? "");
  return (
    <>
      <div className={css.heading}>
        <FileButton onChange={take} inputProps={{ "aria-label": t("media.upload") }}>
          {(props) => (
            <Button
              {...props}
              flex="none"
              variant="default"
              size="xs"
              loading={sending.isPending}
              leftSection={<IconUpload size={14} aria-hidden />}
            >
              {t(isStored ? "media.replace" : "media.upload")}
            </Button>
          )}
        </FileButton>
        <Text truncate fz="xs" c="dimmed">
          {isStored ? media?.filename : t("media.orAddress")}
        </Text>
      </div>
      {tooLarge && <Input.Error>{t("media.tooLarge")}</Input.Error>}
      {!isStored && <TextField name="url" label={t("media.url")} placeholder="https://" />}
      <PickField
        name="kind"
        required
        computable
        label={t("media.kind")}
        options={kinds.map((value) => ({ value, label: t(`media.kinds.${value}`) }))}
      />
      {(media?.kind === "audio" || isComputed(media?.kind ?? "") || media?.voice) && (
        <CheckField name="voice" label={t("media.voice")} description={t("media.voiceHint")} />
      )}
      <More fields={isUploaded ? [] : ["filename", "fileId"]} label={t("media.more")}>
        <TextField name="filename" label={t("media.filename")} />
        <TextField
          name="fileId"
          label={t("media.fileId")}
          description={t("media.fileIdHint")}
          placeholder="{{ input.media.fileId }}"
        />
      </More>
    </>
  );
}
