import { Button, FileInput, Group, Loader, Select, SimpleGrid, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { IconBraces } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { api, ok, Problem, problemMessage } from "../api";
import { Panel } from "../ui";
import { type Draft, headerFormats, isNamed, type Place, takesFile, variablesIn } from "./draft";
import type { ErrorAt } from "./faults";
import { useT } from "./texts";
import { word } from "./wording";

const accepted: Record<string, string> = {
  IMAGE: "image/jpeg,image/png",
  VIDEO: "video/mp4",
  DOCUMENT: "application/pdf",
};
const maxExampleBytes = 16 << 20;

function addressOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/** Gives Meta the example of a media header. */
export function useExampleFile(name: string, change: (some: Partial<Draft>) => void) {
  const upload = useMutation({
    async mutationFn(file: File) {
      if (file.size > maxExampleBytes) throw new Problem(413, { type: "urn:flowai:example-size" });
      const example = await ok(
        api.POST("/channels/{name}/templates/examples", {
          params: { path: { name } },
          headers: { "Content-Type": "application/octet-stream" },
          body: "",
          bodySerializer: () => file,
        }),
      );
      return { example, picture: example.format === "IMAGE" ? await addressOf(file) : undefined };
    },
    onMutate: () => change({ handle: undefined }),
    meta: { inline: true },
  });
  const send = (file: File) => upload.mutate(file, { onSuccess: ({ example }) => change(example) });
  return { upload, send, picture: upload.data?.picture };
}

interface Props {
  draft: Draft;
  change(some: Partial<Draft>): void;
  errorAt: ErrorAt;
}

export function Content({ file, ...props }: Props & { file: ReturnType<typeof useExampleFile> }) {
  const t = useT();
  const { draft, change, errorAt } = props;
  const body = useRef<HTMLTextAreaElement>(null);
  function addVariable() {
    const next = variablesIn(draft.body).length + 1;
    const field = body.current;
    field?.setRangeText(
      isNamed(draft) ? `{{var_${next}}}` : `{{${next}}}`,
      field.selectionStart,
      field.selectionEnd,
      "end",
    );
    field?.focus();
    change({ body: field?.value ?? draft.body });
  }
  function chooseFormat(format: string | null) {
    if (!format) return;
    file.upload.reset();
    change({ format, handle: undefined });
  }
  return (
    <Panel title={t("content.title")}>
      <Stack gap="sm">
        <Select
          label={t("content.header")}
          data={headerFormats.map((value) => ({ value, label: word("format", value) }))}
          value={draft.format}
          error={errorAt("header.format")}
          onChange={chooseFormat}
        />
        {draft.format === "TEXT" && (
          <>
            <TextInput
              label={t("content.headerText")}
              value={draft.header}
              error={errorAt("header.text")}
              rightSection={<Length of={draft.header} limit={60} />}
              rightSectionWidth={56}
              onChange={(event) => change({ header: event.currentTarget.value })}
            />
            <Examples place="header" {...props} />
          </>
        )}
        {takesFile(draft.format) && (
          <FileInput
            label={t("content.file")}
            description={t("content.fileHint")}
            placeholder={t("content.chooseFile")}
            accept={accepted[draft.format]}
            value={file.upload.variables ?? null}
            rightSection={file.upload.isPending && <Loader size="xs" />}
            error={file.upload.error ? problemMessage(file.upload.error) : errorAt("header.example")}
            onChange={(chosen) => chosen && file.send(chosen)}
          />
        )}
        <div>
          <Textarea
            ref={body}
            label={t("content.body")}
            description={t("content.bodyHint")}
            autosize
            minRows={4}
            value={draft.body}
            error={errorAt("body.text")}
            onChange={(event) => change({ body: event.currentTarget.value })}
          />
          <Group justify="space-between" mt={4}>
            <Button
              variant="subtle"
              size="compact-sm"
              leftSection={<IconBraces size={16} aria-hidden />}
              onClick={addVariable}
            >
              {t("content.addVariable")}
            </Button>
            <Length of={draft.body} limit={1024} />
          </Group>
        </div>
        <Examples place="body" {...props} />
        <TextInput
          label={t("content.footer")}
          value={draft.footer}
          error={errorAt("footer.text")}
          rightSection={<Length of={draft.footer} limit={60} />}
          rightSectionWidth={56}
          onChange={(event) => change({ footer: event.currentTarget.value })}
        />
      </Stack>
    </Panel>
  );
}

function Length({ of, limit }: { of: string; limit: number }) {
  const { length } = [...of.trim()];
  return (
    <Text fz="xs" c={length > limit ? "var(--bad)" : "dimmed"} className="tabular" aria-hidden>
      {length}/{limit}
    </Text>
  );
}

function Examples({ place, draft, change, errorAt }: Props & { place: Place }) {
  const t = useT();
  const names = variablesIn(draft[place]);
  if (names.length === 0) return null;
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
      {names.map((name) => {
        const key = `${place}.${name}`;
        return (
          <TextInput
            key={key}
            label={t("content.example", { name: `{{${name}}}` })}
            value={draft.examples[key] ?? ""}
            error={!draft.examples[key]?.trim() && errorAt(`${place}.example`)}
            onChange={(event) => change({ examples: { ...draft.examples, [key]: event.currentTarget.value } })}
          />
        );
      })}
    </SimpleGrid>
  );
}
