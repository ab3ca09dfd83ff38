import { FileButton, Text } from "@mantine/core";
import { IconUpload } from "@tabler/icons-react";
import { type DragEvent, useState } from "react";
import classes from "../kit/drop.module.css";
import { useT } from "./texts";

export function Drop({ onFile }: { onFile(file: File): void }) {
  const t = useT();
  const [over, setOver] = useState(false);
  const take = (file?: File | null) => file && onFile(file);
  function drag(event: DragEvent) {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer.files[0]);
  }
  return (
    <FileButton accept=".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods" onChange={take}>
      {(button) => (
        <button
          type="button"
          className={`${classes.drop} mantine-focus-auto`}
          data-over={over || undefined}
          onDragOver={drag}
          onDragLeave={drag}
          onDrop={drag}
          {...button}
        >
          <IconUpload size={20} aria-hidden />
          <Text span fw={560}>
            {t("drop.title")}
          </Text>
          <Text span fz="xs" c="dimmed">
            {t("drop.hint")}
          </Text>
        </button>
      )}
    </FileButton>
  );
}
