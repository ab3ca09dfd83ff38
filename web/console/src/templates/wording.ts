import { findText } from "../i18n/texts";

/** One of Meta's words in the user's language. One that is newer than the texts is shown as it is. */
export function word(kind: "status" | "category" | "quality" | "format" | "button", value: string): string {
  return findText(`templateWords.${kind}.${value}`) ?? value;
}

export function languageName(code: string, language: string): string {
  try {
    const name =
      new Intl.DisplayNames(language, { type: "language", languageDisplay: "standard" }).of(code.replace("_", "-")) ??
      code;
    return name.charAt(0).toUpperCase() + name.slice(1);
  } catch {
    return code; // Meta's codes are not all BCP 47
  }
}
