import type { Schema } from "../../api";
import { microsInDollar } from "../api";

export type Spending = Schema<"Spending">;

export interface Sum {
  name: string;
  dollars: number;
  calls: number;
  tokens: number;
  /** Some of its calls had no price, or did not tell their tokens. */
  estimated: boolean;
}

export function sum(name: string, rows: Spending[]): Sum {
  const total = (of: (row: Spending) => number) => rows.reduce((sum, row) => sum + of(row), 0);
  return {
    name,
    dollars: total((row) => row.costMicros) / microsInDollar,
    calls: total((row) => row.calls),
    tokens: total((row) => row.inputTokens + row.outputTokens),
    estimated: rows.some((row) => row.estimatedCalls > 0),
  };
}

/** The dearest first. */
export function sumsBy(rows: Spending[], nameOf: (row: Spending) => string): Sum[] {
  return [...new Set(rows.map(nameOf))]
    .map((name) =>
      sum(
        name,
        rows.filter((row) => nameOf(row) === name),
      ),
    )
    .sort((a, b) => b.dollars - a.dollars);
}

/** The days up to now, in UTC as the limits count them, oldest first. */
export function lastDays(count: number, now: number): string[] {
  return Array.from({ length: count }, (_, i) =>
    new Date(now - (count - 1 - i) * 86_400_000).toISOString().slice(0, 10),
  );
}
