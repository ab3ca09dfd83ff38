import { TextInput } from "@mantine/core";
import { useState } from "react";
import { required } from "../../kit/checks";
import { RemoveButton } from "../../kit/RemoveButton";
import { CommitInput } from "../inspector/fields/CommitInput";
import { AddButton, Box } from "../inspector/form/layout";
import { NotesOn } from "../inspector/form/Notes";
import { useSetter, useValue, Within } from "../inspector/form/scope";
import css from "../inspector/inspector.module.css";
import { Steps } from "./Steps";
import { useT } from "./texts";
import type { Routing } from "./values";

type ByScreen = Routing["screens"];

/** Steps by the name of a screen. */
export function Screens({ name }: { name: "screens" | "back" }) {
  const t = useT();
  const screens = useValue<ByScreen>(name) ?? {};
  const set = useSetter<ByScreen>(name, true);
  const entries = Object.entries(screens);
  // The name of one that is being added.
  const [adding, setAdding] = useState<string>();
  const check = (screen: string) => required(screen) || (Object.hasOwn(screens, screen) && t("screen.twice"));
  const rename = (from: string, to: string) =>
    set(Object.fromEntries(entries.map(([screen, steps]) => [screen === from ? to : screen, steps])));
  function add() {
    const screen = adding?.trim() ?? "";
    if (screen && check(screen)) return;
    if (screen) set({ ...screens, [screen]: [] });
    setAdding(undefined);
  }
  return (
    <>
      <Within name={name}>
        {entries.map(([screen]) => {
          const title = t("screen.title", { screen });
          const remove = () => set(Object.fromEntries(entries.filter(([other]) => other !== screen)));
          return (
            <Box
              key={screen}
              title={title}
              tools={<RemoveButton label={t("screen.remove", { screen })} onClick={remove} />}
            >
              <CommitInput
                label={t("screen.name")}
                value={screen}
                check={check}
                onCommit={(to) => rename(screen, to)}
              />
              <Steps name={screen} />
            </Box>
          );
        })}
      </Within>
      <NotesOn name={name} />
      {adding === undefined ? (
        <AddButton onClick={() => setAdding("")}>{t("screen.add")}</AddButton>
      ) : (
        <TextInput
          autoFocus
          label={t("screen.name")}
          description={t("screen.nameHint")}
          classNames={{ input: css.code }}
          error={adding.trim() && check(adding.trim())}
          value={adding}
          onChange={(event) => setAdding(event.target.value)}
          onBlur={add}
          onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
        />
      )}
    </>
  );
}
