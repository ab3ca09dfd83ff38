import { useEffect, useState } from "react";

/** Gives the focus back when a dialog goes. Mantine does so only for one that stays mounted. */
export function useFocusBack(): void {
  const [opener] = useState(document.activeElement);
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    },
    [opener],
  );
}
