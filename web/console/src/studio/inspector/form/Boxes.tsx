import type { ReactNode } from "react";
import { AddButton, Box, ItemMenu } from "./layout";
import { NotesOn } from "./Notes";
import { Within } from "./scope";
import { useList } from "./useList";

interface Props<Item> {
  name: string;
  /** Of the item with that number, from 1. */
  title(number: number): string;
  add: string;
  blank: Item;
  children: ReactNode;
}

/** A list whose items each have a box with the same fields. */
export function Boxes<Item>({ name, title, add, blank, children }: Props<Item>) {
  const list = useList<Item>(name);
  return (
    <>
      {list.keys.map((key, index) => (
        <Within key={key} name={[name, index]}>
          <Box title={title(index + 1)} tools={<ItemMenu {...{ list, index }} name={title(index + 1)} />}>
            <NotesOn />
            {children}
          </Box>
        </Within>
      ))}
      <NotesOn name={name} />
      <AddButton onClick={() => list.add(blank)}>{add}</AddButton>
    </>
  );
}
