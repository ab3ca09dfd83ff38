import { useState } from "react";
import { stringifyExactly } from "../../../api/json";

/**
 * For an input that shows more than is stored, such as a row with no name yet. What it shows stands for as long as
 * the stored value is the one that it wrote; after an undo, it is read anew.
 */
export function useDraft<Stored, Shown>(
  stored: Stored,
  read: (stored: Stored) => Shown,
  write: (shown: Shown) => Stored,
  onChange: (stored: Stored, typed?: string) => void,
): [Shown, (shown: Shown, typed?: string) => void] {
  const [draft, setDraft] = useState<{ written?: string; shown: Shown }>();
  const stands = draft && draft.written === stringifyExactly(stored);
  return [
    stands ? draft.shown : read(stored),
    (shown, typed) => {
      const next = write(shown);
      const written = stringifyExactly(next);
      setDraft({ written, shown });
      if (written !== stringifyExactly(stored)) onChange(next, typed);
    },
  ];
}
