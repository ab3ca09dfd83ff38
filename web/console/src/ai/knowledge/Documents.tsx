import { Box, Text } from "@mantine/core";
import { IconFileText } from "@tabler/icons-react";
import { useQuery, useQueryClient } from "@tanstack/react-query";
import { api, ok, type Schema } from "../../api";
import { useFormat } from "../../i18n";
import { Tile } from "../../kit/Collection";
import { ConfirmButton } from "../../kit/ConfirmButton";
import kit from "../../kit/kit.module.css";
import { allPages } from "../../kit/pages";
import { facts } from "../../kit/text";
import { Loaded, Panel } from "../../ui";
import { useT } from "../texts";
import { Upload } from "./Upload";

export function Documents({ name }: { name: string }) {
  const t = useT();
  const queries = useQueryClient();
  const documents = useQuery({
    queryKey: ["knowledge", name, "documents"],
    queryFn: ({ signal }) =>
      allPages((query) => ok(api.GET("/knowledge/{name}/documents", { params: { path: { name }, query }, signal }))),
    gcTime: 0,
  });
  const changed = () => queries.invalidateQueries({ queryKey: ["knowledge", name] });
  async function remove(filename: string) {
    await ok(api.DELETE("/knowledge/{name}/documents/{filename}", { params: { path: { name, filename } } }));
    void changed();
  }
  return (
    <Panel flush title={t("knowledge.documents")}>
      <Upload name={name} onUploaded={changed} />
      <Loaded query={documents}>
        {(items) => (
          <ul className={kit.rows} aria-label={t("knowledge.documents")}>
            {items.map((document) => (
              <Line key={document.name} document={document} remove={() => remove(document.name)} />
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}

function Line({ document, remove }: { document: Schema<"Document">; remove(): Promise<void> }) {
  const t = useT();
  const format = useFormat();
  const { name, inline, size, passages, warning, updatedAt } = document;
  return (
    <li className={kit.row}>
      <Tile>
        <IconFileText size={18} aria-hidden />
      </Tile>
      <Box flex={1} miw={0}>
        <Text fw={560} truncate title={name}>
          {name}
        </Text>
        <Text c="dimmed" fz={13}>
          {facts(
            t("knowledge.passages", { count: passages }),
            format.bytes(size),
            inline ? t("knowledge.inline") : format.day(updatedAt),
          )}
        </Text>
        {warning && (
          <Text c="var(--warn)" fz={13}>
            {warning}
          </Text>
        )}
      </Box>
      {!inline && (
        <ConfirmButton
          size="xs"
          label={t("editor.delete")}
          aria-label={t("fields.remove", { name })}
          question={t("editor.deleteQuestion", { name })}
          consequence={t("knowledge.deleteHint")}
          done={t("editor.deleted")}
          act={remove}
        />
      )}
    </li>
  );
}
