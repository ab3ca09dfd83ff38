import dayjs from "dayjs";
import { serverNow } from "./clock";
import { type Language, useLanguage } from "./texts";

type Moment = string | number | Date;

function formatFor(language: Language) {
  // The browser's own variety of the language decides the order of a date and the hours of the clock.
  const locale = navigator.languages.find((tag) => tag.startsWith(`${language}-`) && /^\w+-[A-Z]{2}$/.test(tag));
  const tag = locale ?? (language === "pt" ? "pt-BR" : "en");
  const formatter = (options: Intl.DateTimeFormatOptions) => {
    const format = new Intl.DateTimeFormat(tag, options);
    return (at: Moment) => (dayjs(at).isValid() ? format.format(new Date(at)) : "");
  };
  const relative = new Intl.RelativeTimeFormat(tag, { numeric: "auto" });
  const time = formatter({ timeStyle: "short" });
  const date = formatter({ dateStyle: "medium" });
  const shortDate = formatter({ day: "2-digit", month: "2-digit", year: "2-digit" });
  const weekday = formatter({ weekday: "short" });
  const daysSince = (at: Moment) => dayjs(serverNow()).startOf("day").diff(dayjs(at).startOf("day"), "day");
  const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
  const number = (value: number, digits = 0) => value.toLocaleString(tag, { maximumFractionDigits: digits });

  return {
    /** 14:05 */
    time,
    /** 3 Mar 2026 */
    date,
    /** 3 Mar 2026, 14:05 */
    dateTime: formatter({ dateStyle: "medium", timeStyle: "short" }),
    /** Today, Yesterday, Tomorrow or a date. */
    day(at: Moment): string {
      const days = daysSince(at);
      return Math.abs(days) <= 1 ? capital(relative.format(-days, "day")) : date(at);
    },
    /** For a list: 14:05, Yesterday, Tue or 03/03/26. */
    recent(at: Moment): string {
      const days = daysSince(at);
      if (days === 0) return time(at);
      if (days === 1) return capital(relative.format(-1, "day"));
      return days > 1 && days < 7 ? weekday(at) : shortDate(at);
    },
    /** now, 5 minutes ago, in 2 hours */
    ago(at: Moment): string {
      const minutes = Math.trunc((new Date(at).getTime() - serverNow()) / 60_000);
      if (!minutes) return relative.format(0, "second");
      if (Math.abs(minutes) < 60) return relative.format(minutes, "minute");
      if (Math.abs(minutes) < 24 * 60) return relative.format(Math.trunc(minutes / 60), "hour");
      return relative.format(-daysSince(at), "day");
    },
    /** Of milliseconds: 45 s, 12 min, 3 h 5 min, 2 d 4 h. */
    duration(ms: number): string {
      const seconds = Math.max(0, Math.floor(ms / 1000));
      const minutes = Math.floor(seconds / 60);
      const hours = Math.floor(minutes / 60);
      if (minutes === 0) return `${seconds} s`;
      if (hours === 0) return `${minutes} min`;
      if (hours < 24) return minutes % 60 ? `${hours} h ${minutes % 60} min` : `${hours} h`;
      return `${Math.floor(hours / 24)} d${hours % 24 ? ` ${hours % 24} h` : ""}`;
    },
    number,
    /** $12.50, or with more places what is less than a cent or two: $0.00042. */
    dollars(amount: number, places?: number): string {
      const digits = amount > 0 && amount < 0.1 ? Math.min(6, 1 - Math.floor(Math.log10(amount))) : 2;
      return amount.toLocaleString(tag, {
        style: "currency",
        currency: "USD",
        maximumFractionDigits: places ?? digits,
      });
    },
    /** 3 Mar, of a day such as 2026-03-03, whatever the time zone. */
    dayOfYear: formatter({ day: "numeric", month: "short", timeZone: "UTC" }),
    /** 1.2 MB */
    bytes(size: number): string {
      if (size < 1e3) return `${size} B`;
      return size < 1e6 ? `${number(size / 1e3)} kB` : `${number(size / 1e6, 1)} MB`;
    },
  };
}

export type Format = ReturnType<typeof formatFor>;

// Formatters are slow to make, and every row of a list asks for them.
const formats: Partial<Record<Language, Format>> = {};

export function useFormat(): Format {
  const language = useLanguage();
  formats[language] ??= formatFor(language);
  return formats[language];
}
