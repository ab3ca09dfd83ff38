import { defineTexts } from "../../../i18n";
import { en } from "./en";
import { pt } from "./pt";

declare global {
  interface Texts {
    why: typeof en;
  }
}

export const { useT, texts } = defineTexts("why", en, pt);
