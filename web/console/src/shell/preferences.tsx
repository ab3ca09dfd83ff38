import { type MantineColorScheme, SegmentedControl, useMantineColorScheme } from "@mantine/core";
import { type Language, languages, setLanguage, useLanguage } from "../i18n/texts";
import { useT } from "../texts";

export function LanguageSwitch() {
  const t = useT();
  return (
    <SegmentedControl
      size="xs"
      aria-label={t("preferences.language")}
      value={useLanguage()}
      onChange={(language) => setLanguage(language as Language)}
      data={Object.entries(languages).map(([value, label]) => ({ value, label }))}
    />
  );
}

export function SchemeSwitch() {
  const t = useT();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <SegmentedControl
      size="xs"
      aria-label={t("preferences.scheme")}
      value={colorScheme}
      onChange={(scheme) => setColorScheme(scheme as MantineColorScheme)}
      data={(["light", "dark", "auto"] as const).map((value) => ({ value, label: t(`preferences.${value}`) }))}
    />
  );
}
