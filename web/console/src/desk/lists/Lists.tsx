import { CloseButton, TextInput, Title } from "@mantine/core";
import { IconEdit, IconKeyboard, IconSearch } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { usePhone } from "../../ui";
import { useWhatsAppChannels } from "../data/catalog";
import desk from "../desk.module.css";
import { useShortcuts } from "../shortcuts";
import { Tool } from "../Tool";
import { StartDialog } from "../templates/StartDialog";
import { useT } from "../texts";
import { AlertsMenu } from "./AlertsMenu";
import css from "./lists.module.css";
import { SearchResults } from "./SearchResults";
import { Tickets } from "./Tickets";

/** The first pane: lists of tickets, or what a search has found. */
export function Lists({ onHelp }: { onHelp(): void }) {
  const t = useT();
  const phone = usePhone();
  const channels = useWhatsAppChannels().data ?? [];
  const field = useRef<HTMLInputElement>(null);
  const [search, setSearch] = useState("");
  const [starting, setStarting] = useState(false);
  const sought = search.trim();
  useShortcuts({ search: () => field.current?.select() });

  return (
    <section className={desk.lists} aria-label={t("list.title")}>
      <header className={css.head}>
        <Title order={1} size="h2" flex={1}>
          {t("title")}
        </Title>
        {!phone && <Tool icon={IconKeyboard} label={t("shortcut.title")} onClick={onHelp} />}
        <AlertsMenu />
        {channels.length > 0 && <Tool icon={IconEdit} label={t("start.title")} onClick={() => setStarting(true)} />}
      </header>
      <TextInput
        ref={field}
        role="searchbox"
        variant="filled"
        mx={14}
        maxLength={200}
        aria-label={t("search.label")}
        placeholder={t("search.label")}
        leftSection={<IconSearch size={16} />}
        rightSection={search && <CloseButton size="sm" aria-label={t("search.clear")} onClick={() => setSearch("")} />}
        value={search}
        onChange={(event) => setSearch(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Escape" && setSearch("")}
      />
      {sought && <SearchResults sought={sought} />}
      <Tickets hidden={!!sought} />
      {starting && <StartDialog channels={channels} onClose={() => setStarting(false)} />}
    </section>
  );
}
