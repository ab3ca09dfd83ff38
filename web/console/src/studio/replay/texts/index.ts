import { defineTexts } from "../../../i18n";
import { en } from "./en";
import { pt } from "./pt";

declare global {
  interface Texts {
    replay: typeof en;
  }
}

export const { useT, texts } = defineTexts("replay", en, pt);
