import dayjs from "dayjs";
import { useFormat } from "../../i18n";
import type { Format } from "../../i18n/format";
import css from "./why.module.css";

/** 12 ms, 1.4 s, 5 min */
export function span(ms: number, format: Format): string {
  if (ms < 1000) return `${ms} ms`;
  return ms < 60_000 ? `${format.number(ms / 1000, 1)} s` : format.duration(ms);
}

/** A time, and how long after the start that is. Nothing, if it is not recorded. */
export function When({ at, start }: { at?: string; start?: string }) {
  const format = useFormat();
  if (!at) return null;
  const since = dayjs(at).diff(start);
  return (
    <time
      className={`${css.when} tabular`}
      dateTime={at}
      title={`${format.date(at)} ${dayjs(at).format("HH:mm:ss.SSS")}`}
    >
      {!dayjs(at).isSame(start, "day") && `${format.date(at)} `}
      {dayjs(at).format("HH:mm:ss")}
      <span>{`${since < 0 ? "−" : "+"}${span(Math.abs(since), format)}`}</span>
    </time>
  );
}
