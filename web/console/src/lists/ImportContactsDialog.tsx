import {
  Alert,
  Button,
  Checkbox,
  Group,
  Modal,
  MultiSelect,
  Select,
  SimpleGrid,
  Stack,
  TagsInput,
  Text,
  TextInput,
} from "@mantine/core";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api, ok, type Schema } from "../api";
import { useFormat } from "../i18n";
import { Loaded, usePhone } from "../ui";
import { ListUpload } from "./ListUpload";
import { Meter } from "./Meter";
import { type ListFile, type ListReport, sendList } from "./send";
import { useT } from "./texts";

type Import = Schema<"ContactImport">;

/** Adds the people of a spreadsheet to the contacts. It refreshes the queries under ["contacts"]. */
export function ImportContactsDialog({ opened, onClose }: { opened: boolean; onClose(): void }) {
  const t = useT();
  return (
    <Modal
      opened={opened}
      onClose={onClose}
      title={t("import.title")}
      size={720}
      fullScreen={usePhone()}
      closeOnClickOutside={false}
      closeButtonProps={{ "aria-label": t("import.close") }}
    >
      <Steps onClose={onClose} />
    </Modal>
  );
}

interface Answers {
  /** Left out, the server finds it. */
  nameColumn?: string;
  skip: string[];
  tags: string[];
  /** Left out, no consent is recorded. */
  consentSource?: string;
}

function Steps({ onClose }: { onClose(): void }) {
  const [answers, setAnswers] = useState<Answers>({ skip: [], tags: [] });
  const [begun, setBegun] = useState<Import>();
  async function importList(list: ListFile) {
    const { nameColumn = "", skip, tags, consentSource = "" } = answers;
    const query = { nameColumn, skipColumns: skip.join(), tags: tags.join(), consentSource };
    setBegun(await sendList<Import>("/contacts/imports", list, query));
  }
  if (begun) return <Following begun={begun} onClose={onClose} />;
  return (
    <ListUpload importList={importList} disabled={answers.consentSource?.trim() === ""}>
      {(preview) => (
        <Questions preview={preview} answers={answers} change={(some) => setAnswers((all) => ({ ...all, ...some }))} />
      )}
    </ListUpload>
  );
}

interface QuestionsProps {
  preview: ListReport;
  answers: Answers;
  change(some: Partial<Answers>): void;
}

function Questions({ preview, answers, change }: QuestionsProps) {
  const t = useT();
  // Another file has other columns.
  useEffect(() => change({ nameColumn: undefined, skip: [] }), [preview]);
  const columns = preview.columns
    .filter(({ key }) => key !== preview.phoneColumn)
    .map(({ key, header }) => ({ value: key, label: header || key }));
  return (
    <Stack gap="sm">
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <Select
          label={t("import.nameColumn")}
          placeholder={t("import.noName")}
          data={columns}
          value={answers.nameColumn ?? preview.nameColumn ?? null}
          onChange={(nameColumn) => nameColumn && change({ nameColumn })}
        />
        <TagsInput
          label={t("import.tags")}
          placeholder={answers.tags.length > 0 ? undefined : t("import.tagsHint")}
          maxTags={20}
          value={answers.tags}
          onChange={(tags) => change({ tags })}
        />
      </SimpleGrid>
      <MultiSelect
        label={t("import.skip")}
        description={t("import.skipHint")}
        // The API takes a list with commas.
        data={columns.map(({ value, label }) => ({ value: value.replaceAll(",", " "), label }))}
        value={answers.skip}
        onChange={(skip) => change({ skip })}
      />
      <Checkbox
        label={t("import.consent")}
        description={t("import.consentHint")}
        checked={answers.consentSource !== undefined}
        onChange={(event) => change({ consentSource: event.currentTarget.checked ? "" : undefined })}
      />
      {answers.consentSource !== undefined && (
        <TextInput
          label={t("import.source")}
          placeholder={t("import.sourceHint")}
          maxLength={200}
          value={answers.consentSource}
          onChange={(event) => change({ consentSource: event.currentTarget.value })}
        />
      )}
    </Stack>
  );
}

function Following({ begun: { id }, onClose }: { begun: Import; onClose(): void }) {
  const t = useT();
  const { number } = useFormat();
  const client = useQueryClient();
  const query = useQuery({
    queryKey: ["contact-imports", id],
    queryFn: ({ signal }) => ok(api.GET("/contacts/imports/{id}", { params: { path: { id } }, signal })),
    refetchInterval: ({ state }) => state.data?.status !== "done" && 500,
  });
  const done = query.data?.status === "done";
  useEffect(() => {
    if (done) void client.invalidateQueries({ queryKey: ["contacts"] });
  }, [done, client]);
  return (
    <Stack>
      <Loaded query={query}>
        {({ total, created, updated }) =>
          done ? (
            <Alert color="green" title={t("import.done")}>
              {t("import.result", { created: number(created), updated: number(updated) })}
            </Alert>
          ) : (
            <>
              <Meter
                label={t("import.adding", { done: number(created + updated), total: number(total) })}
                share={(created + updated) / total}
              />
              <Text c="dimmed">{t("import.goesOn")}</Text>
            </>
          )
        }
      </Loaded>
      <Group justify="flex-end">
        <Button variant={done ? "filled" : "default"} onClick={onClose}>
          {t(done ? "import.finish" : "import.leave")}
        </Button>
      </Group>
    </Stack>
  );
}
