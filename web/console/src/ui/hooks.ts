import { useMediaQuery } from "@mantine/hooks";
import { useEffect } from "react";

export function usePhone(): boolean {
  return useMediaQuery("(width < 48em)", false, { getInitialValueInEffect: false });
}

/** Names the browser's tab. */
export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · flowai`;
  }, [title]);
}
