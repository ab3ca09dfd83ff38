import i18next, { type TFunction } from "i18next";
import { initReactI18next, useTranslation } from "react-i18next";

export const languages = { pt: "Português", en: "English" } as const;
export type Language = keyof typeof languages;

/** The same keys as the English texts, in other words. */
export type Translation<English> = {
  [Key in keyof English]: English[Key] extends string ? string : Translation<English[Key]>;
};

declare module "i18next" {
  interface CustomTypeOptions {
    resources: Texts;
    defaultNS: "shell";
  }
}

const storageKey = "flowai:language";

function preferredLanguage(): Language {
  const wishes = [localStorage.getItem(storageKey) ?? "", ...navigator.languages].map((tag) => tag.slice(0, 2));
  return wishes.find((wish): wish is Language => wish in languages) ?? "en";
}

i18next.on("languageChanged", (language) => {
  document.documentElement.lang = language === "pt" ? "pt-BR" : "en";
});
void i18next.use(initReactI18next).init({
  lng: preferredLanguage(),
  fallbackLng: "en",
  defaultNS: "shell",
  resources: {},
  initAsync: false,
  // React escapes.
  interpolation: { escapeValue: false },
});

// Portuguese counts zero as singular, but people say "0 tickets".
function withZeros(texts: object): object {
  return Object.fromEntries(
    Object.entries(texts).flatMap(([key, text]) => {
      if (typeof text === "object") return [[key, withZeros(text)]];
      const zero = key.replace(/_other$/, "_zero");
      return zero in texts ? [[key, text]] : [key, zero].map((name) => [name, text]);
    }),
  );
}

const areas: string[] = [];

/** Adds an area's texts. `useT` is for components, which it redraws in a new language; `texts` is for other code. */
export function defineTexts<Area extends keyof Texts>(area: Area, en: Texts[Area], pt: Translation<Texts[Area]>) {
  i18next.addResourceBundle("en", area, en).addResourceBundle("pt", area, withZeros(pt));
  areas.push(area);
  return {
    useT: () => useTranslation(area).t as unknown as TFunction<Area>,
    texts: i18next.getFixedT(null, area) as unknown as TFunction<Area>,
  };
}

/** The text under a key that is known only at run time, from the first area that has it. */
export function findText(key: string): string | undefined {
  return areas.map((area) => i18next.getResource(i18next.language, area, key)).find((text) => typeof text === "string");
}

export function useLanguage(): Language {
  return useTranslation().i18n.language as Language;
}

export function setLanguage(language: Language): void {
  localStorage.setItem(storageKey, language);
  void i18next.changeLanguage(language);
}
