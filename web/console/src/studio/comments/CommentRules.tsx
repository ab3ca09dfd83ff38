import { Badge, Checkbox, NativeSelect, TagsInput, Textarea, TextInput } from "@mantine/core";
import { PickOne } from "../../ai/agents/pickers";
import { Choices } from "../../kit/Choices";
import { Fields, Pair } from "../../kit/Editor";
import { Fold } from "../../kit/Fold";
import { Rows } from "../../kit/Rows";
import { facts } from "../../kit/text";
import { useT as useKitT } from "../../kit/texts";
import { ChannelSelect } from "../../resources/ChannelSelect";
import { NameInput } from "../../resources/NameInput";
import { ResourceEditor } from "../../resources/ResourceEditor";
import { type Editing, ResourceSection } from "../../resources/ResourceSection";
import { Activations } from "./Activations";
import { Trial } from "./Trial";
import { useT } from "./texts";
import { actions, blank, checkRule, locate, type RuleForm, readRule, writeRule } from "./values";

export function CommentRules() {
  const t = useT();
  return (
    <ResourceSection
      section="comments"
      kind="CommentRule"
      row={({ name, spec: { channel, keywords = [], pattern, links, moderate } }) => ({
        title: name,
        detail: facts(channel, facts(keywords.join(", "), pattern, links && t("links")) || t("anyComment")),
        badges: <Badge color={moderate ? "yellow" : "gray"}>{t(`actions.${moderate ?? "reply"}`)}</Badge>,
      })}
      editor={(editing) => <RuleEditor {...editing} />}
    />
  );
}

function RuleEditor(editing: Editing<"CommentRule">) {
  const t = useT();
  const { stored } = editing;
  return (
    <ResourceEditor
      {...editing}
      {...{ blank, locate }}
      start={readRule(stored?.spec)}
      write={writeRule}
      check={checkRule}
    >
      {(form) => (
        <>
          <Fields>
            <Pair>
              <NameInput form={form} isNew={!stored} placeholder="price" />
              <ChannelSelect
                channelType="instagram"
                label={t("channel")}
                description={t("channelHint")}
                none={t("noChannel")}
                {...form.getInputProps("channel")}
              />
            </Pair>
          </Fields>
          <Conditions form={form} />
          <Effects form={form} />
          <Trial form={form} />
          {stored && <Activations rule={stored.name} />}
        </>
      )}
    </ResourceEditor>
  );
}

function Conditions({ form }: { form: RuleForm }) {
  const t = useT();
  const kit = useKitT();
  const { pattern, posts } = form.values;
  return (
    <Fields title={t("when.title")} description={t("when.hint")}>
      <TagsInput
        label={t("when.keywords")}
        description={t("when.keywordsHint")}
        placeholder={kit("fields.typeAndEnter")}
        {...form.getInputProps("keywords")}
      />
      <Checkbox label={t("when.links")} {...form.getInputProps("links", { type: "checkbox" })} />
      <NativeSelect
        label={t("when.where")}
        data={[
          { value: "", label: t("when.anywhere") },
          { value: "posts", label: t("when.posts") },
          { value: "lives", label: t("when.lives") },
        ]}
        {...form.getInputProps("only")}
      />
      <Fold
        title={t("when.more")}
        summary={facts(posts.join(", "), pattern)}
        faulty={"posts" in form.errors || "pattern" in form.errors}
      >
        <TagsInput
          label={t("when.ids")}
          description={t("when.idsHint")}
          placeholder={kit("fields.typeAndEnter")}
          {...form.getInputProps("posts")}
        />
        <TextInput
          label={t("when.pattern")}
          description={t("when.patternHint")}
          placeholder="cupom\d+"
          spellCheck={false}
          {...form.getInputProps("pattern")}
        />
      </Fold>
    </Fields>
  );
}

function Effects({ form }: { form: RuleForm }) {
  const t = useT();
  const { action, only, publicReplies } = form.values;
  const example = "{{ username }}";
  return (
    <Fields title={t("effects.title")}>
      <Choices
        aria-label={t("effects.title")}
        options={actions.map((value) => ({ value, label: t(`actions.${value}`), description: t(`effects.${value}`) }))}
        {...form.getInputProps("action")}
      />
      {action === "reply" && only !== "lives" && (
        <Rows
          form={form}
          path="publicReplies"
          rows={publicReplies}
          label={t("effects.public")}
          description={t("effects.publicHint", { example })}
          add={{ [t("effects.addPublic")]: { text: "" } }}
        >
          {(path) => <Textarea autosize aria-label={t("effects.public")} {...form.getInputProps(`${path}.text`)} />}
        </Rows>
      )}
      {action === "reply" && (
        <>
          <Textarea
            autosize
            minRows={2}
            label={t("effects.private")}
            description={t(only === "lives" ? "effects.liveHint" : "effects.privateHint", { example })}
            {...form.getInputProps("privateReply")}
          />
          <PickOne
            kind="Flow"
            label={t("effects.flow")}
            description={t("effects.flowHint")}
            none={t("effects.usualFlow")}
            {...form.getInputProps("flow")}
          />
        </>
      )}
    </Fields>
  );
}
