import { texts } from "./texts";

/** What is wrong with each field, by its path. */
export type Faults = Record<string, string | false | undefined>;

export function required(value: string | readonly unknown[]) {
  return (typeof value === "string" ? value.trim() : value).length === 0 && texts("faults.required");
}

export function checkName(name: string) {
  return required(name) || (!/^[A-Za-z0-9][\w.-]{0,63}$/.test(name) && texts("faults.name"));
}

export function checkAddress(url: string) {
  return required(url) || (!/^https?:\/\/[^\s/]+\S*$/.test(url) && texts("faults.address"));
}

export function onlyFaults(faults: Faults): Record<string, string> {
  return Object.fromEntries(Object.entries(faults).filter((entry): entry is [string, string] => Boolean(entry[1])));
}
