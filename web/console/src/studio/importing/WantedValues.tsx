import { SimpleGrid, TextInput } from "@mantine/core";
import { SecretInput } from "../../kit/SecretInput";
import { Panel } from "../../ui";
import type { Report, Values } from "./api";
import { useT } from "./texts";

interface Props {
  /** May name one twice. */
  wanted: Report["wanted"];
  values: Values;
  onChange(values: Values): void;
}

export function WantedValues({ wanted, values, onChange }: Props) {
  const t = useT();
  if (wanted.length === 0) return null;
  const given = new Map(Object.entries(values));
  return (
    <Panel title={t("values.title")} description={t("values.about")}>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {[...new Map(wanted.map((one) => [one.name, one])).values()].map(({ name, files, secret }) => {
          const field = {
            label: name,
            description: t("values.usedIn", { files: files.join(", ") }),
            value: given.get(name) ?? "",
          };
          const change = (value: string) => onChange({ ...values, [name]: value });
          return secret ? (
            <SecretInput key={name} {...field} stored={false} onChange={change} />
          ) : (
            <TextInput key={name} {...field} onChange={(event) => change(event.target.value)} />
          );
        })}
      </SimpleGrid>
    </Panel>
  );
}
