import {
  Group,
  Input,
  NativeSelect,
  NumberInput,
  Stack,
  Switch,
  TagsInput,
  Text,
  TextInput,
  Title,
} from "@mantine/core";
import dayjs from "dayjs";
import type { ReactNode } from "react";
import { useResources } from "../../resources/api";
import { PairsField } from "./PairsField";
import { useSession, useSessionStore, useSetup } from "./session";
import { ToolChoiceField } from "./ToolChoiceField";
import { useT } from "./texts";
import css from "./trial.module.css";
import type { Setup } from "./types";

/** The made-up customer, and the world around the flow. */
export function SetupForm() {
  const t = useT();
  const [setup, change] = useSetup();
  const { contact } = setup;
  const changeContact = (part: Setup["contact"]) => change({ contact: { ...contact, ...part } });
  const tools = useResources("Tool").data?.map(({ name }) => name) ?? [];
  const queues = useResources("Queue").data ?? [];
  return (
    <div className={css.scroller}>
      <Part title={t("setup.customer")}>
        <Group gap="sm" grow>
          <TextInput
            label={t("setup.name")}
            value={contact.name ?? ""}
            onChange={(event) => changeContact({ name: event.target.value })}
          />
          <TextInput
            label={t("setup.phone")}
            placeholder={setup.channelType === "whatsapp" ? "+5511999990000" : ""}
            value={contact.phone ?? ""}
            onChange={(event) => changeContact({ phone: event.target.value || undefined })}
          />
        </Group>
        <TagsInput label={t("setup.tags")} value={contact.tags ?? []} onChange={(tags) => changeContact({ tags })} />
        <PairsField
          label={t("setup.fields")}
          initial={contact.fields}
          onChange={(fields) => changeContact({ fields })}
        />
        <Clock />
      </Part>
      <Part title={t("setup.tools")} hint={t(tools.length > 0 ? "setup.toolsHint" : "setup.noTools")}>
        {[...new Set([...tools, ...Object.keys(setup.tools)])].map((name) => (
          <ToolChoiceField key={name} name={name} />
        ))}
      </Part>
      <Part title={t("setup.around")}>
        <Switch
          label={t("setup.askModel")}
          description={t("setup.askModelHint")}
          checked={setup.askModel}
          onChange={(event) => change({ askModel: event.target.checked })}
        />
        <Switch
          label={t("setup.drafts")}
          description={t("setup.draftsHint")}
          checked={setup.drafts}
          onChange={(event) => change({ drafts: event.target.checked })}
        />
      </Part>
      {queues.length > 0 && (
        <Part title={t("setup.queues")} hint={t("setup.queuesHint")}>
          {queues.map(({ name, spec }) => (
            <QueueFields key={name} name={name} title={spec.title ?? name} />
          ))}
        </Part>
      )}
    </div>
  );
}

function Part({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <Stack component="section" gap="sm" className={css.part}>
      <div>
        <Title order={3} fz="sm">
          {title}
        </Title>
        {hint && (
          <Text size="xs" c="dimmed">
            {hint}
          </Text>
        )}
      </div>
      {children}
    </Stack>
  );
}

function Clock() {
  const t = useT();
  const session = useSessionStore();
  const now = useSession(({ now }) => now);
  const [{ startsAt }, change] = useSetup();
  const set = (typed: string) => {
    const at = typed && dayjs(typed).isValid() ? dayjs(typed).toISOString() : undefined;
    change({ startsAt: at });
    if (at) session.setState({ now: at });
  };
  return (
    <TextInput
      type="datetime-local"
      label={t("setup.clock")}
      description={t("setup.clockHint")}
      max="9999-12-31T23:59"
      defaultValue={dayjs(startsAt ?? now).format("YYYY-MM-DDTHH:mm")}
      onChange={(event) => set(event.target.value)}
    />
  );
}

function QueueFields({ name, title }: { name: string; title: string }) {
  const t = useT();
  const [{ queues }, change] = useSetup();
  const queue = queues[name] ?? {};
  const set = (part: typeof queue) => change({ queues: { ...queues, [name]: { ...queue, ...part } } });
  return (
    <Stack gap={4} role="group" aria-label={title}>
      <Input.Label labelElement="div">{title}</Input.Label>
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <NativeSelect
          size="xs"
          w={116}
          label={t("queue.state")}
          data={[
            { value: "undefined", label: t("queue.byHours") },
            { value: "true", label: t("queue.open") },
            { value: "false", label: t("queue.closed") },
          ]}
          value={String(queue.open)}
          onChange={({ target: { value } }) => set({ open: value === "undefined" ? undefined : value === "true" })}
        />
        <TagsInput
          size="xs"
          flex={1}
          label={t("queue.online")}
          value={queue.online ?? []}
          onChange={(online) => set({ online })}
        />
        <NumberInput
          size="xs"
          w={64}
          label={t("queue.waiting")}
          hideControls
          allowDecimal={false}
          allowNegative={false}
          max={1_000_000}
          placeholder="0"
          value={queue.waiting ?? ""}
          onChange={(waiting) => set({ waiting: Number(waiting) || undefined })}
        />
      </Group>
    </Stack>
  );
}
