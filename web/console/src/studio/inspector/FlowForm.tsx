import { Box } from "@mantine/core";
import { memo } from "react";
import { useLanguage } from "../../i18n";
import { TimeZoneInput } from "../../kit/TimeZoneInput";
import type { Command, Definition } from "../model/definition";
import { Actions } from "./actions/Actions";
import { BlockField } from "./fields/BlockField";
import { ConditionField } from "./fields/ConditionField";
import { PickField } from "./fields/Picker";
import { PlainField, SpanBox, WordsField } from "./fields/plain";
import { AddTodo, Todos } from "./fields/Todos";
import { Variables } from "./flow/Variables";
import { Boxes } from "./form/Boxes";
import { Field } from "./form/Field";
import { Form } from "./form/Form";
import { More, Section } from "./form/layout";
import { useT } from "./texts";

export const FlowForm = memo(function FlowForm() {
  const t = useT();
  return (
    <Form path={[]}>
      <Todos />
      <Section title={t("flow.start")} untitled>
        <BlockField name="start" required label={t("flow.start")} />
      </Section>
      <Section title={t("flow.variables")} hint={t("flow.variablesHint")}>
        <Variables />
      </Section>
      <Section title={t("flow.commands")} hint={t("flow.commandsHint")}>
        <Boxes<Command>
          name="commands"
          title={(number) => t("flow.command", { number })}
          add={t("flow.addCommand")}
          blank={{ next: "" }}
        >
          <WordsField name="keywords" label={t("flow.keywords")} placeholder={t("words")} />
          <BlockField name="next" required label={t("ways.goTo")} />
          <More fields={["when"]} label={t("actions.guard")}>
            <ConditionField name="when" label={t("condition.one")} />
          </More>
        </Boxes>
      </Section>
      <Section title={t("flow.session")}>
        <Expiry />
        <BlockField name="onError" label={t("flow.onError")} placeholder={t("flow.onErrorDefault")} />
      </Section>
      <Section title={t("flow.region")}>
        <Locale />
        <Field<string> name="timezone" label={t("flow.timezone")} placeholder="America/Sao Paulo">
          {(value, set, look) => (
            <TimeZoneInput
              {...look}
              description={undefined}
              clearable
              clearButtonProps={{ "aria-label": t("picker.clear") }}
              value={value ?? null}
              onChange={(zone) => set(zone ?? "")}
            />
          )}
        </Field>
      </Section>
      <Section title={t("flow.global")} hint={t("flow.globalHint")}>
        <Actions name="globalActions" />
      </Section>
      <Section title={t("flow.closing")} hint={t("flow.closingHint")}>
        <Actions name="closingActions" />
      </Section>
      <Section title={t("flow.notes")} untitled>
        <PlainField name="note" rows={2} label={t("note.label")} description={t("note.hint")} />
        <AddTodo />
      </Section>
    </Form>
  );
});

function Expiry() {
  const t = useT();
  return (
    <Field<Definition["expiry"]> name="expiry" label={t("flow.expiry")}>
      {(expiry, set, { error }) => (
        <>
          <SpanBox
            label={t("flow.expiry")}
            placeholder={t("never")}
            usual="h"
            error={error}
            value={expiry?.after}
            onChange={(after) => set(after || expiry?.next ? { ...expiry, after } : undefined, "after")}
          />
          {expiry && (
            <Box mt="xs">
              <BlockField name={["expiry", "next"]} label={t("input.onTimeout")} placeholder={t("ways.end")} />
            </Box>
          )}
        </>
      )}
    </Field>
  );
}

/** Flows speak Portuguese, English and Spanish. These are the countries where one of them is at home. */
const countries = {
  pt: "BR PT AO MZ CV",
  en: "US GB CA AU NZ IE IN ZA NG KE GH PH SG",
  es: "MX ES AR BO CL CO CR CU DO EC GT HN NI PA PE PR PY SV US UY VE",
};

export function useLocales() {
  const names = new Intl.DisplayNames(useLanguage(), { type: "language", languageDisplay: "standard" });
  const options = Object.entries(countries)
    .flatMap(([language, codes]) => codes.split(" ").map((country) => `${language}-${country}`))
    .map((value) => ({ value, label: names.of(value) ?? value }));
  return { options, usual: names.of("pt-BR") };
}

function Locale() {
  const t = useT();
  const { options, usual } = useLocales();
  return (
    <PickField
      name="locale"
      label={t("flow.locale")}
      description={t("flow.localeHint")}
      placeholder={usual}
      options={options}
    />
  );
}
