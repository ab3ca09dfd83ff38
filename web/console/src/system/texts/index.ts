import { defineTexts } from "../../i18n";
import { en } from "./en";
import { pt } from "./pt";

declare global {
  interface Texts {
    system: typeof en;
  }
}

export const { useT, texts } = defineTexts("system", en, pt);
