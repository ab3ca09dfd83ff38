import { type Faults, required } from "../../kit/checks";
import type { HoursSpec } from "../../resources/specs";
import { texts } from "../texts";

export const days = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;
export type Day = (typeof days)[number];

/** As a time input has them: the end of the day is 00:00. */
export interface Range {
  from: string;
  to: string;
}

/** A holiday, if it has no ranges. */
export interface Exception {
  key: number;
  date: string;
  yearly: boolean;
  ranges: Range[];
}

export const workingDay: Range = { from: "09:00", to: "18:00" };

export const blankHours = {
  name: "",
  timezone: "",
  weekly: {} as Record<Day, Range[]>,
  holidays: [] as Exception[],
  special: [] as Exception[],
};

export type HoursValues = typeof blankHours;

export function newHours(): HoursSpec {
  return {
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    weekly: { "mon-fri": [writeRange(workingDay)] },
  };
}

function readRange(text: string): Range {
  const [from = "", to = ""] = text.split("-").map((time) => time.trim().padStart(5, "0"));
  return { from, to: to === "24:00" ? "00:00" : to };
}

function writeRange({ from, to }: Range): string {
  return `${from}-${to === "00:00" ? "24:00" : to}`;
}

/** Spreads runs such as mon-fri, or fri-mon, over their days. */
function readWeek(weekly: HoursSpec["weekly"] = {}): HoursValues["weekly"] {
  const week = Object.fromEntries(days.map((day) => [day, [] as Range[]])) as HoursValues["weekly"];
  for (const [run, ranges] of Object.entries(weekly)) {
    const [first = 0, last = first] = run
      .toLowerCase()
      .split("-")
      .map((day) => days.indexOf(day as Day));
    for (const day of [...days, ...days].slice(first, first + ((last - first + 7) % 7) + 1))
      week[day] = (ranges ?? []).map(readRange);
  }
  return week;
}

/** `written` is 2027-02-09, or 12-25 for every year; a date input needs a year either way. */
export function exception(written: string, ranges: Range[] = []): Exception {
  const yearly = written.length === 5;
  const year = written === "02-29" ? 2028 : new Date().getFullYear();
  return { key: Math.random(), date: yearly ? `${year}-${written}` : written, yearly, ranges };
}

export function writeDate({ date, yearly }: Exception): string {
  return yearly ? date.slice(-5) : date;
}

export function readHours({ weekly, holidays = [], special = {}, ...rest }: HoursSpec) {
  return {
    ...rest,
    weekly: readWeek(weekly),
    holidays: holidays.map((date) => exception(date)),
    special: Object.entries(special).map(([date, ranges]) => exception(date, ranges?.map(readRange))),
  };
}

/** Runs of days that are open at the same times. */
function runsOf(week: HoursValues["weekly"]): { run: Day[]; ranges: string[] }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const day of days) {
    const ranges = week[day].map(writeRange);
    const previous = runs.at(-1);
    if (previous?.ranges.join() === ranges.join()) previous.run[1] = day;
    else runs.push({ run: [day], ranges });
  }
  return runs.filter(({ ranges }) => ranges.length > 0);
}

export function writeHours({ weekly, holidays, special, ...rest }: HoursValues) {
  return {
    ...rest,
    weekly: Object.fromEntries(runsOf(weekly).map(({ run, ranges }) => [run.join("-"), ranges])),
    holidays: holidays.map(writeDate),
    special: Object.fromEntries(special.map((day) => [writeDate(day), day.ranges.map(writeRange)])),
  };
}

/** Such as "Mon–Fri 09:00–18:00". */
export function summarize({ weekly }: HoursSpec): string[] {
  return runsOf(readWeek(weekly)).map(({ run, ranges }) => {
    const names = run.map((day) => texts(`hours.days.${day}`).slice(0, 3));
    return `${names.join("–")} ${ranges.join(", ").replaceAll("-", "–")}`;
  });
}

function checkRanges(ranges: Range[]) {
  return ranges.some(({ from, to }) => !from || !to || (from === to && to !== "00:00")) && texts("hours.badRange");
}

export function checkHours({ timezone, weekly, holidays, special }: HoursValues): Faults {
  const dates = [...holidays, ...special].map(writeDate);
  const checkDays = (list: Exception[]) =>
    (list.some(({ date }) => !date) && texts("hours.noDate")) ||
    (list.map(writeDate).some((date) => dates.indexOf(date) !== dates.lastIndexOf(date)) && texts("hours.twice")) ||
    checkRanges(list.flatMap(({ ranges }) => ranges));
  return {
    timezone: required(timezone),
    ...Object.fromEntries(days.map((day) => [`weekly.${day}`, checkRanges(weekly[day])])),
    weekly: runsOf(weekly).length + special.length === 0 && texts("hours.neverOpen"),
    holidays: checkDays(holidays),
    special: checkDays(special),
  };
}
