import { defineTexts } from "../../i18n";
import { en } from "./en";
import { pt } from "./pt";

declare global {
  interface Texts {
    alerts: typeof en;
  }
}

export const { useT } = defineTexts("alerts", en, pt);
