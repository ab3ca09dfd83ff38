import { Checkbox, TextInput } from "@mantine/core";
import { useState } from "react";
import { AddButton } from "../form/layout";
import { useValue } from "../form/scope";
import { useList } from "../form/useList";
import css from "../inspector.module.css";
import { useT } from "../texts";

/** What a person must still see to. Ticking one off removes it. */
export function Todos() {
  const t = useT();
  const todos = useValue<string[]>("todo") ?? [];
  const list = useList<string>("todo");
  if (todos.length === 0) return null;
  return (
    <section className={css.todos} aria-label={t("todo.title")}>
      <h3>{t("todo.title")}</h3>
      {list.keys.map((key, i) => (
        <Checkbox
          key={key}
          size="xs"
          label={todos[i]}
          title={t("todo.tick")}
          checked={false}
          onChange={() => list.remove(i)}
        />
      ))}
    </section>
  );
}

export function AddTodo() {
  const t = useT();
  const list = useList<string>("todo");
  const [typed, setTyped] = useState("");
  function add() {
    if (typed.trim()) list.add(typed.trim());
    setTyped("");
  }
  return (
    <div className={css.row}>
      <TextInput
        label={t("todo.new")}
        description={t("todo.hint")}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key }) => key === "Enter" && add()}
      />
      <AddButton disabled={!typed.trim()} h={36} onClick={add}>
        {t("todo.add")}
      </AddButton>
    </div>
  );
}
