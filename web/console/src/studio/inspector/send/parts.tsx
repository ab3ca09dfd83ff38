import type { Card, Send } from "../../model/definition";
import { BlockField } from "../fields/BlockField";
import { ExpressionField, TextField } from "../fields/plain";
import { ValuesField } from "../fields/ValuesField";
import { Boxes } from "../form/Boxes";
import { AddButton, More, Pair } from "../form/layout";
import { Part } from "../form/Part";
import { useSetter, useValue, Within } from "../form/scope";
import { useT } from "../texts";
import { Buttons } from "./Buttons";

// The fields of the smaller parts of a message. Each stands within its part.

export function OptionsFields() {
  const t = useT();
  const local = { code: "item", hint: t("options.item") };
  return (
    <>
      <ExpressionField name="from" required label={t("options.from")} description={t("options.fromHint")} />
      <ExpressionField
        name="label"
        local={local}
        label={t("options.label")}
        description={t("options.labelHint")}
        placeholder="item"
      />
      <BlockField name="onEmpty" label={t("options.onEmpty")} />
      <More fields={["value", "description"]} label={t("options.more")}>
        <ExpressionField
          name="value"
          local={local}
          label={t("options.value")}
          placeholder={t("options.valueDefault")}
        />
        <ExpressionField name="description" local={local} label={t("buttons.description")} />
      </More>
    </>
  );
}

export const blankLink = { url: "", title: "" };

export function LinkFields() {
  const t = useT();
  return (
    <>
      <TextField name="title" required label={t("link.title")} />
      <TextField name="url" required label={t("link.url")} placeholder="https://" />
    </>
  );
}

export function Cards() {
  const t = useT();
  return (
    <Boxes<Card> name="cards" title={(number) => t("cards.one", { number })} add={t("cards.add")} blank={{ title: "" }}>
      <TextField name="title" required label={t("cards.title")} />
      <TextField name="text" rows={2} label={t("cards.text")} />
      <TextField name="imageUrl" label={t("cards.imageUrl")} placeholder="https://" />
      <Buttons />
      <CardLink />
    </Boxes>
  );
}

function CardLink() {
  const t = useT();
  const has = useValue("link") !== undefined;
  const set = useSetter("link");
  if (!has) return <AddButton onClick={() => set(blankLink)}>{t("cards.addLink")}</AddButton>;
  return (
    <Part title={t("parts.link")} fields={["link"]}>
      <Within name="link">
        <LinkFields />
      </Within>
    </Part>
  );
}

export function LocationFields() {
  const t = useT();
  return (
    <>
      <Pair>
        <TextField name="latitude" required label={t("location.latitude")} placeholder="-23.5614" />
        <TextField name="longitude" required label={t("location.longitude")} placeholder="-46.6559" />
      </Pair>
      <TextField name="name" label={t("location.name")} />
      <TextField name="address" label={t("location.address")} />
    </>
  );
}

export function FormFields() {
  const t = useT();
  return (
    <>
      <TextField name="flowId" required label={t("form.flowId")} description={t("form.flowIdHint")} />
      <TextField name="button" required label={t("form.button")} />
      <More fields={["screen", "token", "data"]} label={t("form.more")}>
        <TextField name="screen" label={t("form.screen")} />
        <ValuesField name="data" label={t("form.data")} add={t("value.addField")} />
        <TextField name="token" label={t("form.token")} description={t("form.tokenHint")} />
      </More>
    </>
  );
}

export function Contacts() {
  const t = useT();
  return (
    <Boxes<NonNullable<Send["contacts"]>[number]>
      name="contacts"
      title={(number) => t("contacts.one", { number })}
      add={t("contacts.add")}
      blank={{ name: "" }}
    >
      <TextField name="name" required label={t("contacts.name")} />
      <TextField name="phone" label={t("contacts.phone")} placeholder="+55 11 5550-0120" />
      <TextField name="email" label={t("contacts.email")} />
    </Boxes>
  );
}

export function PixFields() {
  const t = useT();
  return (
    <>
      <TextField name="code" required label={t("pix.code")} />
      <More fields={["amount", "item", "merchant", "key"]} label={t("pix.order")}>
        <Pair>
          <TextField name="amount" label={t("pix.amount")} placeholder="49.90" />
          <TextField name="item" label={t("pix.item")} />
        </Pair>
        <TextField name="merchant" label={t("pix.merchant")} />
        <TextField name="key" label={t("pix.key")} description={t("pix.keyHint")} />
      </More>
    </>
  );
}

export function Reaction() {
  const t = useT();
  return <TextField name="reaction" required label={t("send.reaction")} description={t("send.reactionHint")} />;
}
