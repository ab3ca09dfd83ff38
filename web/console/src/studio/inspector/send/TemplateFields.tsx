import { Anchor, Stack, Text } from "@mantine/core";
import { useState } from "react";
import type { Schema } from "../../../api";
import { layoutOf, valuesOf } from "../../../desk/templates/template";
import type { Template } from "../../model/definition";
import { Picker } from "../fields/Picker";
import { PlainField, TextField } from "../fields/plain";
import { Boxes } from "../form/Boxes";
import { useFindingsInside } from "../form/findings";
import { AddButton, Pair } from "../form/layout";
import { NotesOn } from "../form/Notes";
import { Part } from "../form/Part";
import { useSetter, useValue, Within } from "../form/scope";
import { isEmpty } from "../form/tree";
import css from "../inspector.module.css";
import { useT } from "../texts";
import { templateKey, useApprovedTemplates } from "./approvedTemplates";
import { MediaFields } from "./MediaFields";

/** With a blank for each value that the template takes. */
function blankOf({ name, language, components }: Schema<"MessageTemplate">): Template {
  const layout = layoutOf(components);
  const { header, body } = valuesOf(layout, {});
  const parts = {
    header,
    body,
    headerMedia: layout.headerKind && { kind: layout.headerKind },
    buttons: layout.buttons.map(() => ({})),
  };
  const wanted = Object.entries(parts).filter(([, part]) => !isEmpty(part));
  // Through JSON, which drops the name that a numbered blank lacks.
  return JSON.parse(JSON.stringify({ name, language, ...Object.fromEntries(wanted) }));
}

export function TemplateFields() {
  const t = useT();
  const template = useValue<Template>();
  const replace = useSetter<Template>([], true);
  const approved = useApprovedTemplates();
  const chosen = template && approved.get(templateKey(template));
  const [asked, setAsked] = useState(false);
  const misnamed = useFindingsInside(["header", "body", "buttons"]).some(({ path }) => path.at(-1) !== "text");
  const isFree = asked || approved.size === 0 || (!chosen && Boolean(template?.name)) || misnamed;
  return (
    <>
      {approved.size > 0 && (
        <Picker
          label={t("template.pick")}
          placeholder={t("picker.choose")}
          options={[...approved.keys()].map((value) => ({ value, label: value }))}
          value={chosen ? templateKey(chosen) : ""}
          onChange={(key = "") => {
            const picked = approved.get(key);
            replace(picked ? blankOf(picked) : { name: "", language: "" });
          }}
        />
      )}
      {approved.size === 0 && (
        <Text fz="xs" c="dimmed">
          {t("template.none")}
        </Text>
      )}
      {isFree ? (
        <EveryField onFocus={() => setAsked(true)} />
      ) : (
        chosen && template && <Blanks template={template} components={chosen.components} />
      )}
      {!isFree && (
        <Anchor component="button" type="button" fz="xs" className={css.add} onClick={() => setAsked(true)}>
          {t("template.every")}
        </Anchor>
      )}
    </>
  );
}

function Blanks({ template, components }: { template: Template; components: unknown }) {
  const t = useT();
  const layout = layoutOf(components);
  return (
    <>
      <blockquote className={css.quote}>{[layout.header, layout.body].filter(Boolean).join("\n")}</blockquote>
      {template.headerMedia && <HeaderMedia />}
      {(["header", "body"] as const).flatMap((place) =>
        template[place]?.map(({ name }, i) => {
          const label = t(`template.${place}Blank`, { name: name ?? i + 1 });
          return <TextField key={label} name={[place, i, "text"]} required label={label} />;
        }),
      )}
      {layout.buttons.slice(0, template.buttons?.length ?? 0).map(({ title, url }, i) => {
        if (url && !url.includes("{{")) return null;
        const field = url ? "url" : "payload";
        return <TextField key={title} name={["buttons", i, field]} label={t(`template.${field}Of`, { name: title })} />;
      })}
    </>
  );
}

function HeaderMedia() {
  const t = useT();
  return (
    <Part title={t("template.headerMedia")} fields={["headerMedia"]}>
      <Within name="headerMedia">
        <MediaFields />
        <NotesOn />
      </Within>
    </Part>
  );
}

function EveryField({ onFocus }: { onFocus(): void }) {
  const t = useT();
  const hasMedia = useValue("headerMedia") !== undefined;
  const setMedia = useSetter("headerMedia");
  return (
    <Stack gap={10} onFocus={onFocus}>
      <Pair>
        <TextField name="name" required label={t("template.name")} />
        <TextField name="language" required label={t("template.language")} placeholder="pt_BR" />
      </Pair>
      {hasMedia ? (
        <HeaderMedia />
      ) : (
        <AddButton onClick={() => setMedia({ kind: "image" })}>{t("template.addMedia")}</AddButton>
      )}
      {(["header", "body"] as const).map((place) => (
        <Boxes
          key={place}
          name={place}
          title={(name) => t(`template.${place}Blank`, { name })}
          add={t(`template.${place}Add`)}
          blank={{ text: "" }}
        >
          <TextField name="text" required label={t("entries.value")} />
          <PlainField name="name" label={t("template.blankName")} placeholder={t("template.byPosition")} />
        </Boxes>
      ))}
      <Boxes name="buttons" title={(number) => t("buttons.one", { number })} add={t("template.buttonAdd")} blank={{}}>
        <Pair>
          <TextField name="payload" label={t("template.payload")} />
          <TextField name="url" label={t("template.url")} />
        </Pair>
      </Boxes>
    </Stack>
  );
}
