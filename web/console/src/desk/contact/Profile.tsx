import { Anchor, Button, Group, TagsInput, Text, TextInput } from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";
import { api, ok, type Schema } from "../../api";
import { Avatar, ChannelIcon, Loaded } from "../../ui";
import { readable } from "../content/loose";
import { about, ticketsKey } from "../data/tickets";
import type { Chat, Ticket } from "../data/types";
import { chatPath } from "../paths";
import { useT } from "../texts";
import { phoneText } from "../wording";
import css from "./contact.module.css";
import { Digest } from "./Digest";
import { retyped } from "./retyped";
import { Datum, Fact, Section } from "./Section";

/** The contact's name, tags and fields. Each is saved as it is left. */
export function Profile({ chat, ticket, onLeave }: { chat: Chat; ticket?: Ticket; onLeave(): void }) {
  const t = useT();
  const client = useQueryClient();
  const queryKey = ["contacts", chat.contact.id];
  const query = useQuery({ queryKey, queryFn: () => ok(api.GET("/contacts/{id}", about(chat.contact))) });
  const save = useMutation({
    mutationFn: (body: Schema<"ContactChange">) => ok(api.PATCH("/contacts/{id}", { ...about(chat.contact), body })),
    onSuccess(contact) {
      client.setQueryData(queryKey, contact);
      for (const key of [ticketsKey, ["chats"]]) void client.invalidateQueries({ queryKey: key });
    },
  });
  return (
    <Loaded query={query}>
      {({ name, phone, tags, fields, chats, summary }) => (
        <>
          <div className={css.profile}>
            <Avatar name={name} size={48} />
            <div>
              <Editable
                className={css.name}
                label={t("contact.name")}
                placeholder={t("contact.unnamed")}
                value={name}
                onSave={(name) => name && save.mutate({ name })}
              />
              {phone && (
                <Text fz={13} c="dimmed" className="tabular">
                  {phoneText(phone)}
                </Text>
              )}
            </div>
          </div>
          <Group gap="4px 14px" px="md" pb="sm">
            {chats.map(({ id, channel, channelType }) => (
              <Anchor
                key={id}
                component={Link}
                to={chatPath(id)}
                className={css.chat}
                aria-current={id === chat.id}
                onClick={onLeave}
              >
                <ChannelIcon type={channelType} size={15} />
                {channel}
              </Anchor>
            ))}
          </Group>
          <TagsInput
            px="md"
            pb="md"
            size="xs"
            aria-label={t("tags")}
            placeholder={t("contact.addTag")}
            value={tags}
            onChange={(next) =>
              save.mutate({
                addTags: next.filter((tag) => !tags.includes(tag)),
                removeTags: tags.filter((tag) => !next.includes(tag)),
              })
            }
          />
          {summary && <Digest summary={summary} except={ticket?.summary} />}
          <Section title={t("contact.fields")}>
            <dl className={css.facts}>
              {Object.entries(fields).map(([field, value]) =>
                // A flow reads the parts of a structure, which a line of text would lose.
                typeof value === "object" ? (
                  <Datum key={field} name={field} value={value} />
                ) : (
                  <Fact
                    key={field}
                    name={field}
                    value={
                      <Editable
                        label={field}
                        value={readable(value)}
                        onSave={(typed) => save.mutate({ fields: { [field]: retyped(typed, value) } })}
                      />
                    }
                  />
                ),
              )}
            </dl>
            <NewField onAdd={(field, value, onSuccess) => save.mutate({ fields: { [field]: value } }, { onSuccess })} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

interface EditableProps {
  label: string;
  value: string;
  placeholder?: string;
  className?: string;
  onSave(value: string): void;
}

/** Text that is a field when pointed at. Enter or leaving saves; Escape does not. */
function Editable({ label, value, placeholder, className = "", onSave }: EditableProps) {
  return (
    <input
      key={value}
      className={`${css.editable} ${className}`}
      aria-label={label}
      title={value}
      placeholder={placeholder}
      defaultValue={value}
      onBlur={({ currentTarget: input }) => input.value.trim() !== value && onSave(input.value.trim())}
      onKeyDown={({ key, currentTarget: input }) => {
        if (key === "Escape") input.value = value;
        if (key === "Escape" || key === "Enter") input.blur();
      }}
    />
  );
}

function NewField({ onAdd }: { onAdd(name: string, value: string, done: () => void): void }) {
  const t = useT();
  const [adding, setAdding] = useState(false);
  if (!adding) {
    return (
      <Button
        size="compact-xs"
        variant="subtle"
        ml={-7}
        mt={8}
        leftSection={<IconPlus size={13} />}
        onClick={() => setAdding(true)}
      >
        {t("contact.addField")}
      </Button>
    );
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        onAdd(String(form.get("field")).trim(), String(form.get("value")).trim(), () => setAdding(false));
      }}
    >
      <Group gap={6} grow mt={6}>
        <TextInput
          name="field"
          size="xs"
          aria-label={t("contact.field")}
          placeholder={t("contact.field")}
          required
          autoFocus
        />
        <TextInput name="value" size="xs" aria-label={t("contact.value")} placeholder={t("contact.value")} required />
      </Group>
      <Group gap={6} mt={6} justify="flex-end">
        <Button size="compact-xs" variant="subtle" color="gray" onClick={() => setAdding(false)}>
          {t("cancel")}
        </Button>
        <Button size="compact-xs" variant="light" type="submit">
          {t("contact.save")}
        </Button>
      </Group>
    </form>
  );
}
