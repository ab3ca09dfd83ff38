import { FileButton, Text } from "@mantine/core";
import { IconUpload } from "@tabler/icons-react";
import { type DragEvent, useRef, useState } from "react";
import classes from "./drop.module.css";

interface Props {
  title: string;
  hint: string;
  accept: string;
  multiple?: boolean;
  onFile(file: File): void;
}

/** Takes files that are dropped on it, or chosen after a click. */
export function DropZone({ title, hint, accept, multiple, onFile }: Props) {
  const [over, setOver] = useState(false);
  const reset = useRef<() => void>(null);
  function take(chosen: File | File[] | null) {
    const files = [chosen ?? []].flat();
    for (const file of multiple ? files : files.slice(0, 1)) onFile(file);
    // Otherwise the same file could not be chosen again.
    reset.current?.();
  }
  function drag(event: DragEvent) {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") take([...event.dataTransfer.files]);
  }
  return (
    <FileButton multiple={multiple} accept={accept} resetRef={reset} onChange={take}>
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
            {title}
          </Text>
          <Text span fz="xs" c="dimmed">
            {hint}
          </Text>
        </button>
      )}
    </FileButton>
  );
}
