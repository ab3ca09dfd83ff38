import type { Translation } from "../../i18n";
import type { en } from "./en";

export const pt: Translation<typeof en> = { title: "Settings" };
