import { Button, Stepper, Text } from "@mantine/core";
import { useState } from "react";
import { useNavigate } from "react-router";
import { Failure, Fields, Sheet } from "../../kit/Editor";
import kit from "../../kit/kit.module.css";
import { LeaveGuard, leaving } from "../../kit/LeaveGuard";
import { Screen } from "../../kit/Screen";
import { randomSecret } from "../../kit/text";
import { useEditing } from "../../kit/useEditing";
import { type Stored, useResourceChanges } from "../../resources/api";
import type { ChannelType } from "../../resources/specs";
import { leaveOutEmpty } from "../../resources/values";
import { usePhone } from "../../ui";
import { editPath, listPath } from "../sections";
import { useT } from "../texts";
import { ConnectStep } from "./ConnectStep";
import { draws, type Step, stepsOf } from "./steps";
import { blankChannel, type ChannelValues, checkChannel } from "./values";

/** Walks through connecting a channel. It is saved half way, since Meta calls the webhook as soon as it is given one. */
export function Connect({ type }: { type: ChannelType }) {
  const t = useT();
  const phone = usePhone();
  const navigate = useNavigate();
  const { put } = useResourceChanges();
  const steps = stepsOf(type);
  const [at, setAt] = useState(0);
  const [furthest, setFurthest] = useState(0);
  const [stored, setStored] = useState<Stored<"Channel">>();
  const [initial] = useState({ ...blankChannel, type, verifyToken: type === "webchat" ? "" : randomSecret() });
  const check = (values: ChannelValues) => ({
    ...checkChannel(values, stored?.secretsSet ?? []),
    ...(type === "webchat" && values.allowedOrigins.length === 0 && { allowedOrigins: t("webchat.noOrigin") }),
  });
  const { form, element, failure, saving, show, submit } = useEditing({
    initial,
    check,
    save: async (values) =>
      setStored(await put("Channel", values.name, leaveOutEmpty(blankChannel, values), stored?.version ?? 0)),
  });
  const step = steps[at] as Step;
  const last = steps.length - 1;
  const mending = stored !== undefined && form.isDirty();

  function go(index: number) {
    setAt(index);
    setFurthest(Math.max(furthest, index));
  }

  async function goOn(to: number) {
    if (stored ? mending : step === "flow") {
      const { saved, faulty } = await submit();
      const back = steps.findIndex((step) => faulty.some((path) => draws(step, path)));
      if (!saved) return back >= 0 && go(back);
    } else if (
      show(Object.fromEntries(Object.entries(check(form.values)).filter(([path]) => draws(step, path)))).length > 0
    ) {
      return;
    }
    return to > last ? navigate(listPath("channels"), leaving) : go(to);
  }

  const onward = mending
    ? t(furthest === last && type !== "webchat" ? "connect.saveAndCheck" : "connect.saveAndNext")
    : t(at === last ? "connect.finish" : step === "flow" && !stored ? "connect.saveAndNext" : "connect.next");
  return (
    <Screen within="channels" title={t(`${type}.connect`)}>
      <LeaveGuard dirty={form.isDirty()} />
      <Stepper
        active={at}
        size="xs"
        iconSize={28}
        wrap={false}
        onStepClick={(index) => (index < at ? go(index) : goOn(index))}
        styles={{ separator: { marginInline: 8 }, stepLabel: { fontSize: 13 } }}
      >
        {steps.map((step, index) => (
          <Stepper.Step
            key={step}
            label={!phone && t(`connect.${step}.label`)}
            aria-label={t(`connect.${step}.label`)}
            aria-current={index === at && "step"}
            allowStepSelect={index < at || (index > at && index <= furthest && stored !== undefined)}
          />
        ))}
      </Stepper>
      <Sheet ref={element} busy={saving} onSubmit={() => goOn(mending ? Math.max(furthest, at + 1) : at + 1)}>
        <Failure {...failure} reload={() => navigate(editPath("channels", form.values.name), leaving)} />
        <Fields key={step} title={t(`connect.${step}.title`)} description={t(`connect.${step}.hint`)}>
          <ConnectStep step={step} form={form} stored={stored} onGo={(step) => go(steps.indexOf(step))} />
        </Fields>
        <div className={kit.footer} data-immersive>
          {at > 0 && (
            <Button variant="default" onClick={() => go(at - 1)}>
              {t("connect.back")}
            </Button>
          )}
          <Text c="dimmed" fz="xs" ml="auto" aria-live="polite" className="tabular">
            {t("connect.progress", { step: at + 1, steps: steps.length })}
          </Text>
          <Button type="submit" loading={saving}>
            {onward}
          </Button>
        </div>
      </Sheet>
    </Screen>
  );
}
