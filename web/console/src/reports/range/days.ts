import dayjs, { type Dayjs } from "dayjs";

/** What the user chose: a preset or two days, and perhaps a zone other than the business's. */
export type Choice = { period?: string; from?: string; to?: string; timezone?: string };
export const choiceKeys = ["period", "from", "to", "timezone"];

export interface Range {
  from: string;
  to: string;
  timezone: string;
  step: "hour" | "day" | "week" | "month";
}

const lastDays = (days: number) => (today: Dayjs) => [today.subtract(days - 1, "day"), today] as const;

export const presets = {
  today: lastDays(1),
  yesterday: (today: Dayjs) => lastDays(1)(today.subtract(1, "day")),
  "7d": lastDays(7),
  "30d": lastDays(30),
  "90d": lastDays(90),
  month: (today: Dayjs) => [today.startOf("month"), today] as const,
  lastMonth: (today: Dayjs) => [today.subtract(1, "month").startOf("month"), today.date(0)] as const,
  year: (today: Dayjs) => [today.subtract(11, "month").startOf("month"), today] as const,
};

export type Preset = keyof typeof presets;
export const presetNames = Object.keys(presets) as Preset[];

/** Undefined where two days were chosen. */
export function presetOf({ period, from, to }: Choice): Preset | undefined {
  return from && to ? undefined : (presetNames.find((name) => name === period) ?? "30d");
}

const dateFormat = "YYYY-MM-DD";

export function todayIn(timeZone: string, now: number): string {
  try {
    return dayjs(new Date(now).toLocaleDateString("en-US", { timeZone })).format(dateFormat);
  } catch {
    // The server will say what is wrong with the zone.
    return dayjs(now).format(dateFormat);
  }
}

export function rangeOf(choice: Choice, businessZone: string, now: number): Range {
  const timezone = choice.timezone ?? businessZone;
  const preset = presetOf(choice);
  const [from = "", to = ""] = preset
    ? presets[preset](dayjs(todayIn(timezone, now))).map((day) => day.format(dateFormat))
    : [choice.from, choice.to];
  const days = dayjs(to).diff(from, "day") + 1;
  return { from, to, timezone, step: days <= 2 ? "hour" : days <= 92 ? "day" : days <= 280 ? "week" : "month" };
}
