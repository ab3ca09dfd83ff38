import { Badge, Box, Group, Text } from "@mantine/core";
import { Link } from "react-router";
import type { Schema } from "../api";
import { phoneText } from "../desk/wording";
import kit from "../kit/kit.module.css";
import { facts } from "../kit/text";
import { Avatar } from "../ui";
import { nameOf } from "./api";
import { contactPath } from "./sections";
import { useT } from "./texts";

export function Line({ contact }: { contact: Schema<"ListedContact"> }) {
  const t = useT();
  const { id, name, phone, tags = [], consent, optedOut } = contact;
  return (
    <li className={kit.row}>
      <Avatar name={name} />
      <Box flex={1} miw={0}>
        <Text fw={560} truncate>
          <Link to={contactPath(id)} className={kit.open}>
            {nameOf(contact)}
          </Link>
        </Text>
        <Text c="dimmed" fz={13} truncate className="tabular">
          {facts(name && phone && phoneText(phone), tags.join(", "))}
        </Text>
      </Box>
      <Group flex="none">
        {optedOut ? (
          <Badge color="red">{t("marketing.optedOut")}</Badge>
        ) : (
          consent && <Badge color="green">{t("marketing.consented")}</Badge>
        )}
      </Group>
    </li>
  );
}
