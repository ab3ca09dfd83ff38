import { Checkbox, Input, MultiSelect, NumberInput, SimpleGrid, Stack, TextInput } from "@mantine/core";
import { checkAddress } from "../../kit/checks";
import { Fields, Pair } from "../../kit/Editor";
import { GeneratedSecret } from "../../kit/SecretInput";
import { facts } from "../../kit/text";
import type { Form } from "../../kit/useEditing";
import { queueOption, useResources } from "../../resources/api";
import { NameInput } from "../../resources/NameInput";
import { ResourceEditor } from "../../resources/ResourceEditor";
import { type Editing, ResourceSection } from "../../resources/ResourceSection";
import { texts, useT } from "../texts";
import { events, select, selected, sorts } from "./events";

const blank = {
  name: "",
  url: "",
  secret: "",
  events: [] as string[],
  restrictedQueues: [] as string[],
  eventsPerSecond: "" as number | "",
};

/** In the form of Standard Webhooks, which their libraries take as it is. */
function signingSecret(): string {
  return `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(32))))}`;
}

function check({ url, events }: typeof blank) {
  return {
    url: checkAddress(url),
    events: events.length === 0 && texts("faults.pickOne"),
  };
}

export function Webhooks() {
  const t = useT();
  return (
    <ResourceSection
      section="webhooks"
      kind="Webhook"
      row={({ name, spec }) => ({
        title: name,
        detail: facts(
          spec.url,
          t("webhooks.eventCount", { count: sorts.flatMap((sort) => selected(spec.events, sort)).length }),
        ),
      })}
      editor={(editing) => <WebhookEditor {...editing} />}
    />
  );
}

function WebhookEditor(editing: Editing<"Webhook">) {
  const t = useT();
  const { stored } = editing;
  const queues = useResources("Queue").data ?? [];
  const offered = queues.filter(({ name, spec }) => spec.restricted || stored?.spec.restrictedQueues?.includes(name));
  return (
    <ResourceEditor {...editing} blank={blank} start={stored ? undefined : { secret: signingSecret() }} check={check}>
      {(form) => (
        <>
          <Fields>
            <Pair>
              <NameInput form={form} isNew={!stored} placeholder="crm" />
              <TextInput
                type="url"
                label={t("webhooks.url")}
                description={t("webhooks.urlHint")}
                placeholder="https://crm.example/flowai"
                {...form.getInputProps("url")}
              />
            </Pair>
            <GeneratedSecret
              label={t("webhooks.secret")}
              description={t("webhooks.secretHint")}
              stored={Boolean(stored)}
              make={signingSecret}
              {...form.getInputProps("secret")}
            />
          </Fields>
          <Events form={form} />
          <Fields title={t("fields.more")}>
            <Pair>
              <MultiSelect
                label={t("webhooks.restricted")}
                description={t("webhooks.restrictedHint")}
                disabled={offered.length === 0}
                hidePickedOptions
                data={offered.map(queueOption)}
                {...form.getInputProps("restrictedQueues")}
              />
              <NumberInput
                label={t("webhooks.rate")}
                description={t("webhooks.rateHint")}
                placeholder="100"
                min={1}
                max={10_000}
                allowDecimal={false}
                hideControls
                {...form.getInputProps("eventsPerSecond")}
              />
            </Pair>
          </Fields>
        </>
      )}
    </ResourceEditor>
  );
}

function Events({ form }: { form: Form<typeof blank> }) {
  const t = useT();
  const patterns = form.values.events;
  return (
    <Fields title={t("webhooks.events")} description={t("webhooks.eventsHint")}>
      {form.errors.events && <Input.Error>{form.errors.events}</Input.Error>}
      {sorts.map((sort) => {
        const chosen = selected(patterns, sort);
        const all = chosen.length === events[sort].length;
        const choose = (chosen: readonly string[]) => form.setFieldValue("events", select(patterns, sort, chosen));
        return (
          <Stack key={sort} gap="sm">
            <Checkbox
              label={t(`webhooks.all.${sort}`)}
              fw={560}
              checked={all}
              indeterminate={!all && chosen.length > 0}
              onChange={() => choose(all ? [] : events[sort])}
            />
            <Checkbox.Group aria-label={t(`webhooks.all.${sort}`)} value={chosen} onChange={choose}>
              <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xs" pl={32}>
                {events[sort].map((event) => (
                  <Checkbox
                    key={event}
                    value={event}
                    label={t(`webhooks.${event}`)}
                    description={event}
                    styles={{ description: { marginTop: 0 } }}
                  />
                ))}
              </SimpleGrid>
            </Checkbox.Group>
          </Stack>
        );
      })}
    </Fields>
  );
}
