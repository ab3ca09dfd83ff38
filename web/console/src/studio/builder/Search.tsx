import { Combobox, Text, TextInput, useCombobox } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { useEffect, useRef, useState } from "react";
import { fold } from "../../kit/text";
import type { Definition } from "../model/definition";
import { factsOf } from "../model/facts";
import { useT } from "../texts";
import { useStudioStore } from "./store";

const maxShown = 30;

/** Blocks that hold a text anywhere, first those that are called by it. */
function find({ blocks }: Definition, text: string) {
  const wish = fold(text);
  const holds = (value: string) => fold(value).includes(wish);
  return Object.entries(blocks)
    .map(([name, block]) => {
      const title = block.title || name;
      const called = holds(title) || holds(name);
      const inside = called
        ? undefined
        : factsOf(block).find(
            ({ fields, value }) => holds(value) || (fields.includes("set") && holds(fields.at(-1) ?? "")),
          );
      return { name, title, called, quote: inside && (holds(inside.value) ? inside.value : inside.fields.at(-1)) };
    })
    .filter(({ called, quote }) => called || quote)
    .sort((a, b) => Number(b.called) - Number(a.called))
    .slice(0, maxShown);
}

export function Search() {
  const t = useT();
  const store = useStudioStore();
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const combobox = useCombobox();
  const { dropdownOpened, selectFirstOption } = combobox;
  useHotkeys([["mod+F", () => field.current?.select()]], []);
  useEffect(() => void (text && selectFirstOption()), [text, selectFirstOption]);
  const found = dropdownOpened ? find(store.getState().definition, text) : [];
  const go = (block: string) => {
    combobox.closeDropdown();
    store.getState().select([block]);
    store.getState().reveal(block);
  };
  return (
    <Combobox store={combobox} onOptionSubmit={go} width={320} position="bottom-start">
      <Combobox.Target>
        <TextInput
          ref={field}
          type="search"
          size="xs"
          w={150}
          aria-label={t("search.label")}
          placeholder={t("search.label")}
          leftSection={<IconSearch size={14} aria-hidden />}
          value={text}
          onChange={({ target }) => {
            setText(target.value);
            combobox.openDropdown();
          }}
          onClick={() => combobox.openDropdown()}
          onBlur={() => combobox.closeDropdown()}
        />
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Options mah={360} style={{ overflowY: "auto" }}>
          {found.map(({ name, title, quote }) => (
            <Combobox.Option key={name} value={name}>
              <Text fw={560} truncate inherit>
                {title}
              </Text>
              <Text fz="xs" opacity={0.8} truncate>
                {quote}
              </Text>
            </Combobox.Option>
          ))}
          {found.length === 0 && <Combobox.Empty>{t("search.none")}</Combobox.Empty>}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
