import { Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, ok } from "../../api";
import { Fields } from "../../kit/Editor";
import { Loaded } from "../../ui";
import { Passages } from "../Passages";
import { useT } from "../texts";

export function Search({ name }: { name: string }) {
  const t = useT();
  const [text, setText] = useState("");
  const [q] = useDebouncedValue(text.trim(), 250);
  const found = useQuery({
    queryKey: ["knowledge", name, "search", q],
    queryFn: ({ signal }) =>
      ok(api.GET("/knowledge/{name}/search", { params: { path: { name }, query: { q } }, signal })),
    enabled: q !== "",
    placeholderData: keepPreviousData,
  });
  return (
    <Fields title={t("knowledge.search")} description={t("knowledge.searchHint")}>
      <TextInput
        type="search"
        maxLength={1000}
        aria-label={t("knowledge.search")}
        placeholder={t("knowledge.searchExample")}
        leftSection={<IconSearch size={16} aria-hidden />}
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {q && (
        <Loaded query={found}>
          {({ items }) =>
            items.length > 0 ? <Passages passages={items} /> : <Text c="dimmed">{t("knowledge.nothing")}</Text>
          }
        </Loaded>
      )}
    </Fields>
  );
}
