import { useMediaQuery } from "@mantine/hooks";
import { useEffect, useState } from "react";

export function usePhone(): boolean {
  return useMediaQuery("(width < 48em)", false, { getInitialValueInEffect: false });
}

/** Names the browser's tab. */
export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · flowai`;
  }, [title]);
}

export interface Failing {
  error: unknown;
  errorUpdateCount?: number;
}

/** A query with no data forgets its error at each new attempt, which would flash the skeleton every few seconds. */
export function useLastError({ error, errorUpdateCount }: Failing): unknown {
  const [last, setLast] = useState(error);
  if (error && error !== last) setLast(error);
  return error || (errorUpdateCount ? last : undefined);
}
