import { NativeSelect, Switch, TagsInput, TextInput } from "@mantine/core";
import { Fold } from "../../kit/Fold";
import { Rows, wideCell } from "../../kit/Rows";
import { facts } from "../../kit/text";
import { useT } from "../texts";
import { PickOne, PickSome } from "./pickers";
import { blankField, blankMedia, faultIn, type PartProps } from "./values";

const types = ["string", "number", "integer", "boolean"] as const;
const mediaKinds = ["image", "video", "audio", "document"] as const;

/** What the built-in tools let it do. */
export function Abilities({ form }: PartProps) {
  return (
    <>
      <Handover form={form} />
      <Results form={form} />
      <Sending form={form} />
    </>
  );
}

function Handover({ form }: PartProps) {
  const t = useT();
  const { queues, agents, name } = form.values;
  return (
    <Fold
      card
      title={t("agents.handover")}
      summary={[...queues, ...agents].join(", ") || t("agents.handoverNone")}
      faulty={faultIn(form, "queues", "agents", "watchedBy")}
    >
      <PickSome
        kind="Queue"
        label={t("agents.queues")}
        description={t("agents.queuesHint")}
        {...form.getInputProps("queues")}
      />
      <PickSome
        kind="Agent"
        but={name}
        label={t("agents.others")}
        description={t("agents.othersHint")}
        {...form.getInputProps("agents")}
      />
      <PickOne
        kind="Queue"
        label={t("agents.watchedBy")}
        description={t("agents.watchedByHint")}
        none={t("agents.onlySupervisors")}
        {...form.getInputProps("watchedBy")}
      />
    </Fold>
  );
}

function Results({ form }: PartProps) {
  const t = useT();
  const { outcomes, collect } = form.values;
  return (
    <Fold
      card
      title={t("agents.results")}
      summary={facts(outcomes.join(", "), collect.map(({ name }) => name).join(", ")) || t("agents.resultsNone")}
      faulty={faultIn(form, "outcomes", "collect")}
    >
      <TagsInput
        label={t("agents.outcomes")}
        description={t("agents.outcomesHint")}
        placeholder={t("fields.typeAndEnter")}
        {...form.getInputProps("outcomes")}
      />
      <Rows
        boxed
        form={form}
        path="collect"
        rows={collect}
        label={t("agents.collect")}
        description={t("agents.collectHint")}
        add={{ [t("agents.addValue")]: { name: "", ...blankField } }}
      >
        {(path, field) => (
          <>
            <TextInput label={t("agents.variable")} spellCheck={false} {...form.getInputProps(`${path}.name`)} />
            <NativeSelect
              label={t("agents.type")}
              data={types.map((value) => ({ value, label: t(`agents.types.${value}`) }))}
              {...form.getInputProps(`${path}.type`)}
              value={field.type || "string"}
            />
            <TextInput
              className={wideCell}
              label={t("agents.meaning")}
              {...form.getInputProps(`${path}.description`)}
            />
            {(["", "string"].includes(field.type) || field.enum.length > 0) && (
              <TagsInput
                className={wideCell}
                label={t("agents.enum")}
                placeholder={t(field.enum.length > 0 ? "fields.typeAndEnter" : "agents.anyText")}
                {...form.getInputProps(`${path}.enum`)}
              />
            )}
          </>
        )}
      </Rows>
    </Fold>
  );
}

function Sending({ form }: PartProps) {
  const t = useT();
  const { buttons, media } = form.values;
  return (
    <Fold
      card
      title={t("agents.sending")}
      summary={
        facts(buttons && t("agents.withButtons"), media.map(({ name }) => name).join(", ")) || t("agents.sendingNone")
      }
      faulty={faultIn(form, "media")}
    >
      <Switch
        label={t("agents.buttons")}
        description={t("agents.buttonsHint")}
        {...form.getInputProps("buttons", { type: "checkbox" })}
      />
      <Rows
        boxed
        form={form}
        path="media"
        rows={media}
        label={t("agents.media")}
        description={t("agents.mediaHint")}
        add={{ [t("agents.addMedia")]: { name: "", ...blankMedia } }}
      >
        {(path, { kind, filename }) => (
          <>
            <TextInput label={t("fields.name")} {...form.getInputProps(`${path}.name`)} />
            <NativeSelect
              label={t("agents.type")}
              data={mediaKinds.map((value) => ({ value, label: t(`agents.mediaKinds.${value}`) }))}
              {...form.getInputProps(`${path}.kind`)}
            />
            <TextInput
              type="url"
              className={wideCell}
              label={t("agents.address")}
              placeholder="https://"
              {...form.getInputProps(`${path}.url`)}
            />
            <TextInput label={t("agents.meaning")} {...form.getInputProps(`${path}.description`)} />
            {(kind === "document" || filename) && (
              <TextInput label={t("agents.filename")} {...form.getInputProps(`${path}.filename`)} />
            )}
          </>
        )}
      </Rows>
    </Fold>
  );
}
