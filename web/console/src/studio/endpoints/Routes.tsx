import { Input } from "@mantine/core";
import { useEffect, useState } from "react";
import { Panel } from "../../ui";
import { createStudio, type Finding, StudioContext } from "../builder/store";
import { Completions } from "../inspector/expressions/completions";
import { PlaceFindings } from "../inspector/form/findings";
import { Section } from "../inspector/form/layout";
import css from "../inspector/inspector.module.css";
import { useT as useInspectorT } from "../inspector/texts";
import { en as inspectorTexts } from "../inspector/texts/en";
import type { Definition } from "../model/definition";
import { Screens } from "./Screens";
import { Steps } from "./Steps";
import { texts, useT } from "./texts";
import { en } from "./texts/en";
import { type EndpointForm, namesIn, type Routing, routingPrefix } from "./values";

const keysOf = <Key extends string>(record: Record<Key, unknown>) => Object.keys(record) as Key[];

const patterns: Record<keyof typeof en.found, RegExp> = {
  empty: /^A step has exactly one/,
  nothing: /^Give init/,
  unanswered: /^End with a show/,
  unreached: /^This is never reached/,
  unknown: /unknown variable "([^"]+)"/i,
};

/** The inspector words what it knows from the server's own spelling, which starts in lower case. */
function worded(message: string): string {
  for (const key of keysOf(patterns)) {
    const [found, name = ""] = patterns[key].exec(message) ?? [];
    if (found) return texts(`found.${key}`, { name });
  }
  return message.charAt(0).toLowerCase() + message.slice(1);
}

/** The steps of an endpoint, in the fields of the builder's forms. Those keep their values in a studio, so it has one. */
export function Routes({ form }: { form: EndpointForm }) {
  const t = useT();
  const inspector = useInspectorT();
  const { values, errors, setFieldValue, clearErrors } = form;
  const [studio] = useState(() => createStudio("", { ...values.routing, start: "", blocks: {} }));

  useEffect(
    () =>
      studio.subscribe(({ definition }, earlier) => {
        if (definition === earlier.definition) return;
        const { before, init, screens, back } = definition as Definition & Routing;
        setFieldValue("routing", { before, init, screens, back });
        clearErrors(); // their paths may now lead to other steps
      }),
    [studio, setFieldValue, clearErrors],
  );
  const faults = Object.entries(errors).filter(([path]) => path.startsWith(routingPrefix));
  useEffect(() => {
    const findings = faults.map(
      ([path, message]): Finding => ({
        path: path.split(".").slice(1),
        message: worded(String(message)),
        level: "error",
      }),
    );
    if (findings.length + studio.getState().findings.length > 0) studio.setState({ findings });
  });

  const completions = [
    ...namesIn(values.routing).map((code) => ({ code, hint: t("names.own") })),
    ...keysOf(en.request).map((code) => ({ code, hint: t(`request.${code}`) })),
    ...keysOf(inspectorTexts.functions).map((name) => ({ code: `${name}()`, hint: inspector(`functions.${name}`) })),
  ];
  return (
    <Panel flush title={t("routes.title")} description={t("routes.hint")}>
      <StudioContext value={studio}>
        <PlaceFindings>
          <Completions value={completions}>
            <div className={css.form} style={{ paddingBottom: 0 }}>
              {faults.length > 0 && (
                <Input.Error data-failure tabIndex={-1} px="md" pt="sm" style={{ outline: "none" }}>
                  {t("routes.faulty")}
                </Input.Error>
              )}
              <Section title={t("routes.init")} hint={t("routes.initHint")}>
                <Steps name="init" />
              </Section>
              <Section title={t("routes.screens")} hint={t("routes.screensHint")}>
                <Screens name="screens" />
              </Section>
              <Section title={t("routes.back")} hint={t("routes.backHint")}>
                <Screens name="back" />
              </Section>
              <Section title={t("routes.before")} hint={t("routes.beforeHint")}>
                <Steps name="before" />
              </Section>
            </div>
          </Completions>
        </PlaceFindings>
      </StudioContext>
    </Panel>
  );
}
