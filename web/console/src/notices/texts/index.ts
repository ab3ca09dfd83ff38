import { defineTexts } from "../../i18n";
import { en } from "./en";
import { pt } from "./pt";

declare global {
  interface Texts {
    notices: typeof en;
  }
}

export const { useT } = defineTexts("notices", en, pt);
