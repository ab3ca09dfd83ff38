import { Group, Menu } from "@mantine/core";
import type { ComponentType } from "react";
import type { Send } from "../../model/definition";
import { CheckField, DurationField, TextField } from "../fields/plain";
import { AddButton, More } from "../form/layout";
import { NotesOn } from "../form/Notes";
import { Part } from "../form/Part";
import { useBlockName, usePresent, Within } from "../form/scope";
import { useRestructure } from "../form/useRestructure";
import { Preview } from "../preview/Preview";
import { useT } from "../texts";
import { Buttons } from "./Buttons";
import { MediaFields } from "./MediaFields";
import {
  blankLink,
  Cards,
  Contacts,
  FormFields,
  LinkFields,
  LocationFields,
  OptionsFields,
  PixFields,
  Reaction,
} from "./parts";
import { TemplateFields } from "./TemplateFields";

interface Variety<Blank> {
  Fields: ComponentType;
  blank: Blank;
}

const varieties = {
  media: { Fields: MediaFields, blank: { kind: "image" } },
  buttons: { Fields: Buttons, blank: [{ title: "" }] },
  options: { Fields: OptionsFields, blank: { from: "" } },
  link: { Fields: LinkFields, blank: blankLink },
  cards: { Fields: Cards, blank: [{ title: "" }] },
  location: { Fields: LocationFields, blank: { latitude: "", longitude: "" } },
  template: { Fields: TemplateFields, blank: { name: "", language: "" } },
  form: { Fields: FormFields, blank: { flowId: "", button: "" } },
  contacts: { Fields: Contacts, blank: [{ name: "" }] },
  pix: { Fields: PixFields, blank: { code: "" } },
  reaction: { Fields: Reaction, blank: "👍" },
} satisfies { [Field in keyof Send]: Variety<Send[Field]> };

type PartName = keyof typeof varieties;

export const partNames = Object.keys(varieties) as PartName[];

const offers: PartName[] = ["buttons", "options"];
const commonest: PartName[] = ["buttons", "media"];
const withMedia: PartName[] = [...offers, "link"];
const goTogether = (a: PartName, b: PartName) =>
  (a === "media" && withMedia.includes(b)) || (b === "media" && withMedia.includes(a));

const framing = ["header", "footer", "preview"];
const listing = ["list", "listLabel"];

export function SendFields() {
  const t = useT();
  const parts = usePresent(partNames);
  const hasText = usePresent(["text", ...framing]).length > 0;
  const isListed = usePresent(listing).length > 0 || parts.some((part) => offers.includes(part));
  const isWorded = hasText || !parts.includes("reaction");
  return (
    <>
      {isWorded && <TextField name="text" rows={3} label={t("send.text")} placeholder={t("send.textExample")} />}
      {parts.map((part) => (
        <MessagePart key={part} part={part} />
      ))}
      <AddPart present={parts} />
      <More fields={[...framing, ...listing, "quote", "pause", "typing", "expires"]} label={t("send.more")}>
        {isWorded && <TextField name="header" label={t("send.header")} />}
        {isWorded && <TextField name="footer" label={t("send.footer")} />}
        {isListed && <CheckField name="list" label={t("send.list")} />}
        {isListed && <TextField name="listLabel" label={t("send.listLabel")} />}
        {isWorded && <CheckField name="preview" label={t("send.preview")} />}
        <CheckField name="quote" label={t("send.quote")} />
        <DurationField name="pause" usual="s" label={t("send.pause")} placeholder={t("send.noPause")} />
        <CheckField name="typing" label={t("send.typing")} />
        <DurationField
          name="expires"
          label={t("send.expires")}
          description={t("send.expiresHint")}
          placeholder={t("never")}
        />
      </More>
      <Preview />
    </>
  );
}

function MessagePart({ part }: { part: PartName }) {
  const t = useT();
  const { Fields, blank } = varieties[part];
  // The fields of a map stand within it. A list or a text is a field of the message.
  const isMap = typeof blank === "object" && !Array.isArray(blank);
  return (
    <Part title={t(`parts.${part}`)} fields={offers.includes(part) ? [part, ...listing] : [part]}>
      <Within name={isMap ? part : []}>
        <Fields />
        {isMap && <NotesOn />}
      </Within>
    </Part>
  );
}

function AddPart({ present }: { present: PartName[] }) {
  const t = useT();
  const restructure = useRestructure<Record<string, unknown>>();
  const isGlobal = useBlockName() === undefined;
  const fitting = partNames.filter(
    (part) => present.every((other) => goTogether(part, other)) && !(isGlobal && offers.includes(part)),
  );
  const usual = fitting.length > 3 ? commonest.filter((part) => fitting.includes(part)) : fitting;
  const rest = fitting.filter((part) => !usual.includes(part));
  const add = (part: PartName) =>
    restructure((send) => {
      send[part] = varieties[part].blank;
      if (send.text === "") delete send.text;
    });
  if (fitting.length === 0) return null;
  return (
    <Group gap={6} role="group" aria-label={t("send.add")}>
      {usual.map((part) => (
        <AddButton key={part} onClick={() => add(part)}>
          {t(`parts.${part}`)}
        </AddButton>
      ))}
      {rest.length > 0 && (
        <Menu hideDetached={false} position="bottom-start">
          <Menu.Target>
            <AddButton>{t("send.other")}</AddButton>
          </Menu.Target>
          <Menu.Dropdown>
            {rest.map((part) => (
              <Menu.Item key={part} onClick={() => add(part)}>
                {t(`parts.${part}`)}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
    </Group>
  );
}
