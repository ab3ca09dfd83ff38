import type { Language } from "../shared/labels";
import type { Config, User } from "./chat/protocol";

/** How the widget looks: the script tag's attributes over the channel's settings. */
export interface Look {
  title?: string;
  greeting?: string;
  color?: string;
  language: Language;
  theme?: string;
  position?: string;
}

export function lookOf(data: DOMStringMap, config: Config): Look {
  const language = data.language || config.language || document.documentElement.lang || navigator.language;
  return {
    title: data.title || config.title,
    greeting: data.greeting ?? config.greeting,
    color: [data.color, config.color].find((color) => color && CSS.supports("color", color)),
    language: /^pt\b/i.test(language) ? "pt" : "en",
    theme: data.theme,
    position: data.position,
  };
}

export function userOf({ userId, userName, userHash = "" }: DOMStringMap): User | undefined {
  return userId ? { id: userId, name: userName, hash: userHash } : undefined;
}
