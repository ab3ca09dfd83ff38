import { defineTexts } from "../../../i18n";
import { en } from "./en";
import { pt } from "./pt";

declare global {
  interface Texts {
    trial: typeof en;
  }
}

export const { useT, texts } = defineTexts("trial", en, pt);
