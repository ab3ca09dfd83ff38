import { defineTexts } from "../../../i18n";
import { en } from "./en";
import { pt } from "./pt";

declare global {
  interface Texts {
    importing: typeof en;
  }
}

export const { useT } = defineTexts("importing", en, pt);
