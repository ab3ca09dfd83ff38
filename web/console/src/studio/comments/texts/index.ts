import { defineTexts } from "../../../i18n";
import { en } from "./en";
import { pt } from "./pt";

declare global {
  interface Texts {
    commentEditor: typeof en;
  }
}

export const { useT, texts } = defineTexts("commentEditor", en, pt);
