import { Alert, Button, Group, Loader, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, isProblem, ok, problemMessage } from "../../api";
import { DropZone } from "../../kit/DropZone";
import shared from "../ai.module.css";
import { texts, useT } from "../texts";

const maxBytes = 20 << 20;

interface Attempt {
  file: File;
  /** Left out while it is under way. */
  fault?: string;
  /** It is text, though not UTF-8. */
  legacy?: boolean;
}

function refusalOf(file: File): string | undefined {
  if (!/\.(txt|md|markdown|html?|pdf)$/i.test(file.name)) return texts("knowledge.badType");
  if (file.size === 0) return texts("knowledge.emptyFile");
  return file.size > maxBytes ? texts("knowledge.tooLarge") : undefined;
}

function useUploads(name: string, onUploaded: () => unknown) {
  const [attempts, setAttempts] = useState<Attempt[]>([]);
  const note = (file: File, state?: Omit<Attempt, "file">) =>
    setAttempts((all) => [
      ...all.filter((other) => other.file.name !== file.name),
      ...(state ? [{ file, ...state }] : []),
    ]);
  const put = useMutation({
    // The server reads only a couple of files at once, so these wait in line here.
    scope: { id: "knowledge" },
    mutationFn: ({ file, charset }: { file: File; charset?: string }) =>
      ok(
        api.PUT("/knowledge/{name}/documents/{filename}", {
          params: { path: { name, filename: file.name }, query: { charset } },
          headers: { "Content-Type": "application/octet-stream" },
          body: "",
          bodySerializer: () => file,
        }),
      ),
    async onSuccess(_, { file }) {
      await onUploaded();
      note(file);
    },
    onError(error, { file }) {
      const legacy = isProblem(error, "unreadable-document") && error.message.includes("not UTF-8");
      note(file, { legacy, fault: legacy ? texts("knowledge.notUTF8") : problemMessage(error) });
    },
  });
  function send(file: File, charset?: string) {
    const fault = refusalOf(file);
    note(file, { fault });
    if (!fault) put.mutate({ file, charset });
  }
  return { attempts, send, dismiss: note };
}

/** Takes files that are dropped or chosen, and says of each why it was refused. */
export function Upload({ name, onUploaded }: { name: string; onUploaded(): unknown }) {
  const t = useT();
  const { attempts, send, dismiss } = useUploads(name, onUploaded);
  return (
    <Stack gap="xs" p="md">
      <DropZone
        multiple
        accept=".txt,.md,.markdown,.html,.htm,.pdf"
        title={t("knowledge.drop")}
        hint={t("knowledge.dropHint")}
        onFile={send}
      />
      {attempts.map(({ file, fault, legacy }) =>
        fault ? (
          <Alert
            key={file.name}
            color="red"
            p="sm"
            className={shared.written}
            title={file.name}
            withCloseButton
            closeButtonLabel={t("playground.close")}
            onClose={() => dismiss(file)}
          >
            {fault}
            {legacy && (
              <Button display="block" mt="xs" size="xs" variant="default" onClick={() => send(file, "windows-1252")}>
                {t("knowledge.asWindows")}
              </Button>
            )}
          </Alert>
        ) : (
          <Group key={file.name} gap="xs" wrap="nowrap" role="status">
            <Loader size="xs" />
            <Text fz={13} truncate>
              {t("knowledge.reading", { name: file.name })}
            </Text>
          </Group>
        ),
      )}
    </Stack>
  );
}
