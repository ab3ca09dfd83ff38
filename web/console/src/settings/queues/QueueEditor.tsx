import { MultiSelect, NativeSelect, NumberInput, Switch, TagsInput, Textarea } from "@mantine/core";
import { useRef } from "react";
import { Choices } from "../../kit/Choices";
import { DurationInput } from "../../kit/DurationInput";
import { Fields, Pair } from "../../kit/Editor";
import type { Form } from "../../kit/useEditing";
import { useResources } from "../../resources/api";
import { TitleAndName } from "../../resources/NameInput";
import { ResourceEditor } from "../../resources/ResourceEditor";
import type { Editing } from "../../resources/ResourceSection";
import { useT } from "../texts";
import { useUsers } from "../users/api";
import { blankQueue, blankSurvey, checkQueue, type QueueValues, spans } from "./values";

const rules = ["leastBusy", "roundRobin", "manual"] as const;
const messages = ["position", "closed", "left", "idle"] as const;
const toggle = { type: "checkbox" } as const;

interface Props {
  form: Form<QueueValues>;
}

export function QueueEditor(editing: Editing<"Queue">) {
  const t = useT();
  return (
    <ResourceEditor {...editing} blank={blankQueue} check={checkQueue}>
      {(form) => (
        <>
          <Fields>
            <TitleAndName form={form} isNew={!editing.stored} example={t("queues.example")} />
            <Members form={form} />
            <Switch
              label={t("queues.restricted")}
              description={t("queues.restrictedHint")}
              {...form.getInputProps("restricted", toggle)}
            />
          </Fields>
          <Distribution form={form} />
          <Fields title={t("queues.times")} description={t("queues.timesHint")}>
            <Pair>
              {spans.map((field) => (
                <DurationInput
                  key={field}
                  label={t(`queues.spans.${field}`)}
                  description={t(`queues.spans.${field}Hint`)}
                  placeholder={t("queues.noLimit")}
                  {...form.getInputProps(field)}
                />
              ))}
            </Pair>
          </Fields>
          <Fields title={t("queues.messagesTitle")} description={t("queues.messagesHint")}>
            {messages.map((field) => (
              <Textarea
                key={field}
                autosize
                label={t(`queues.messages.${field}`)}
                description={field === "position" && t("queues.positionHint")}
                placeholder={t(`queues.messages.${field}Example`)}
                {...form.getInputProps(`messages.${field}`)}
              />
            ))}
            <TagsInput
              label={t("queues.leaveKeywords")}
              description={t("queues.leaveKeywordsHint")}
              placeholder={t("fields.typeAndEnter")}
              {...form.getInputProps("leaveKeywords")}
            />
          </Fields>
          <Closing form={form} />
        </>
      )}
    </ResourceEditor>
  );
}

function Members({ form }: Props) {
  const t = useT();
  const users = useUsers().data ?? [];
  const { members } = form.values;
  // A file may spell an address in another case, or name somebody who has no account yet.
  const labels = new Map(members.map((email) => [email, email]));
  for (const { email, name, disabled } of users) {
    const member = members.find((member) => member.toLowerCase() === email.toLowerCase());
    const hasNamesake = users.some((other) => other.name === name && other.email !== email);
    if (member || !disabled) labels.set(member ?? email, hasNamesake ? `${name} (${email})` : name);
  }
  return (
    <MultiSelect
      label={t("queues.members")}
      description={t("queues.membersHint")}
      placeholder={t("queues.addMember")}
      searchable
      hidePickedOptions
      nothingFoundMessage={t("list.noMatch")}
      data={[...labels].map(([value, label]) => ({ value, label }))}
      {...form.getInputProps("members")}
    />
  );
}

function Distribution({ form }: Props) {
  const t = useT();
  const known = useResources("Hours").data?.map(({ name }) => name) ?? [];
  const hours = [...new Set([...known, form.values.hours])].filter(Boolean);
  return (
    <Fields title={t("queues.distribution")}>
      <Choices
        label={t("queues.rule")}
        options={rules.map((value) => ({
          value,
          label: t(`queues.rules.${value}`),
          description: t(`queues.rules.${value}Hint`),
        }))}
        {...form.getInputProps("rule")}
      />
      <Switch
        label={t("queues.preferLast")}
        description={t("queues.preferLastHint")}
        {...form.getInputProps("preferLast", toggle)}
      />
      <Pair>
        <NativeSelect
          label={t("hours.title")}
          description={t("queues.hoursHint")}
          data={[{ value: "", label: t("queues.alwaysOpen") }, ...hours]}
          {...form.getInputProps("hours")}
        />
        <NumberInput
          label={t("queues.priority")}
          description={t("queues.priorityHint")}
          min={-1000}
          max={1000}
          allowDecimal={false}
          hideControls
          {...form.getInputProps("priority")}
        />
      </Pair>
    </Fields>
  );
}

function Closing({ form }: Props) {
  const t = useT();
  const { survey } = form.values;
  const setAside = useRef<QueueValues["survey"]>(null);
  const ask = (on: boolean) => {
    const suggested = { ...blankSurvey, question: t("queues.questionExample"), thanks: t("queues.thanksExample") };
    form.setFieldValue("survey", on ? (setAside.current ?? suggested) : null);
    setAside.current = survey;
  };
  return (
    <Fields title={t("queues.closing")}>
      <TagsInput
        label={t("queues.tags")}
        description={t("queues.tagsHint")}
        placeholder={t("fields.typeAndEnter")}
        {...form.getInputProps("tags")}
      />
      <Switch label={t("queues.requireTag")} {...form.getInputProps("requireTag", toggle)} />
      <Switch
        label={t("queues.survey")}
        description={t("queues.surveyHint")}
        checked={survey !== null}
        onChange={(event) => ask(event.target.checked)}
      />
      {survey && (
        <>
          <Textarea autosize label={t("queues.question")} {...form.getInputProps("survey.question")} />
          <Textarea
            autosize
            label={t("queues.thanks")}
            {...form.getInputProps("survey.thanks")}
            value={survey.thanks ?? ""}
          />
          <DurationInput
            label={t("queues.surveyTimeout")}
            description={t("queues.surveyTimeoutHint")}
            placeholder="10"
            {...form.getInputProps("survey.timeout")}
          />
        </>
      )}
    </Fields>
  );
}
