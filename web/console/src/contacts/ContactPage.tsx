import { Box, Button, Text } from "@mantine/core";
import { IconArrowMerge, IconChevronRight } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useParams } from "react-router";
import { api, atLeast, ok, useMe } from "../api";
import { chatPath } from "../desk/paths";
import { phoneText } from "../desk/wording";
import { useFormat } from "../i18n";
import kit from "../kit/kit.module.css";
import { Pending, Screen } from "../kit/Screen";
import { facts } from "../kit/text";
import { ChannelIcon, Panel } from "../ui";
import { about, type Contact, nameOf } from "./api";
import { Details } from "./Details";
import { Marketing } from "./Marketing";
import { MergeDialog } from "./MergeDialog";
import { Rights } from "./Rights";
import { useT } from "./texts";

export function ContactPage() {
  const t = useT();
  const { date } = useFormat();
  const { id = "" } = useParams();
  const admin = atLeast(useMe(), "admin");
  const [merging, setMerging] = useState(false);
  const {
    data: contact,
    error,
    refetch,
  } = useQuery({
    queryKey: ["contacts", id],
    queryFn: ({ signal }) => ok(api.GET("/contacts/{id}", { ...about(id), signal })),
  });
  if (!contact) return <Pending within="people" title={t("contact.title")} error={error} retry={refetch} />;
  return (
    <Screen
      within="people"
      title={nameOf(contact)}
      description={facts(
        contact.name && contact.phone && phoneText(contact.phone),
        t("contact.since", { date: date(contact.createdAt) }),
      )}
      actions={
        <Button
          variant="default"
          leftSection={<IconArrowMerge size={16} aria-hidden />}
          onClick={() => setMerging(true)}
        >
          {t("merge.open")}
        </Button>
      }
    >
      <Details key={contact.id} contact={contact} />
      <Chats contact={contact} />
      <Marketing contact={contact} />
      {admin && <Rights contact={contact} />}
      {merging && <MergeDialog kept={contact} onClose={() => setMerging(false)} />}
    </Screen>
  );
}

function Chats({ contact: { chats, summary } }: { contact: Contact }) {
  const t = useT();
  const { ago } = useFormat();
  return (
    <Panel
      title={t("contact.chats")}
      description={chats.length === 0 ? t("contact.noChats") : summary}
      flush={chats.length > 0}
    >
      <ul className={kit.rows}>
        {chats.map(({ id, channel, channelType, phone, lastMessageAt }) => (
          <li key={id} className={kit.row}>
            <ChannelIcon type={channelType} size={18} />
            <Box flex={1} miw={0}>
              <Text fw={560} truncate>
                <Link to={chatPath(id)} className={kit.open}>
                  {channel}
                </Link>
              </Text>
              <Text c="dimmed" fz={13} className="tabular">
                {facts(phone && phoneText(`+${phone}`), ago(lastMessageAt))}
              </Text>
            </Box>
            <IconChevronRight size={16} color="var(--muted)" aria-hidden />
          </li>
        ))}
      </ul>
    </Panel>
  );
}
