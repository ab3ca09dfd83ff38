import { defineTexts } from "../../i18n";
import { en } from "./en";
import { pt } from "./pt";

declare global {
  interface Texts {
    lists: typeof en;
  }
}

export const { useT, texts } = defineTexts("lists", en, pt);
