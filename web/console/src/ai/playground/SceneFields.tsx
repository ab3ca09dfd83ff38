import { Group, NativeSelect, Switch, TextInput } from "@mantine/core";
import { Fold } from "../../kit/Fold";
import { Rows } from "../../kit/Rows";
import { facts } from "../../kit/text";
import type { Form } from "../../kit/useEditing";
import { useT as useShellT } from "../../texts";
import { useT } from "../texts";
import type { Scene } from "./useTrial";

const channels = ["whatsapp", "instagram", "webchat"] as const;

/** The made-up customer, and whether tools may change things. */
export function SceneFields({ scene }: { scene: Form<Scene> }) {
  const t = useT();
  const shell = useShellT();
  const { contactName, channelType = "whatsapp", runWrites } = scene.values;
  return (
    <>
      <Fold title={t("playground.customer")} summary={facts(contactName, shell(`channels.${channelType}`))}>
        <Group grow gap="xs">
          <TextInput label={t("playground.name")} {...scene.getInputProps("contactName")} />
          <TextInput label={t("playground.phone")} type="tel" {...scene.getInputProps("phone")} />
        </Group>
        <NativeSelect
          label={t("playground.channel")}
          data={channels.map((value) => ({ value, label: shell(`channels.${value}`) }))}
          {...scene.getInputProps("channelType")}
        />
        {(["fields", "variables"] as const).map((path) => (
          <Rows
            key={path}
            form={scene}
            path={path}
            rows={scene.values[path]}
            label={t(`playground.${path}`)}
            description={path === "variables" ? t("playground.valuesHint") : undefined}
            add={{ [t(`playground.${path}Add`)]: { name: "", value: "" } }}
          >
            {(path) => (
              <Group grow gap="xs">
                <TextInput
                  aria-label={t("fields.name")}
                  placeholder={t("fields.name")}
                  {...scene.getInputProps(`${path}.name`)}
                />
                <TextInput
                  aria-label={t("rows.value")}
                  placeholder={t("rows.value")}
                  {...scene.getInputProps(`${path}.value`)}
                />
              </Group>
            )}
          </Rows>
        ))}
      </Fold>
      <Switch
        size="xs"
        mt={6}
        color="yellow.8"
        styles={{
          label: { fontSize: 13 },
          description: { fontSize: 12, marginTop: 2, color: runWrites ? "var(--warn)" : undefined },
        }}
        label={t("playground.writes")}
        description={t(runWrites ? "playground.writesOn" : "playground.writesOff")}
        {...scene.getInputProps("runWrites", { type: "checkbox" })}
      />
    </>
  );
}
