import { ColorInput, isLightColor, NativeSelect, Stack, TagsInput, Text, Textarea, TextInput } from "@mantine/core";
import { CopyField } from "../../kit/CopyField";
import { useT } from "../texts";
import classes from "./channels.module.css";
import { type PartProps, toOrigin } from "./values";

/** The widget's own, in widget/view/frame.css. */
const defaultColor = "#2f56d9";
const swatches = [defaultColor, "#0a7a71", "#1c7a3d", "#e5a00d", "#d9480f", "#c2255c", "#6741d9", "#16211f"];

export function Origins({ form }: PartProps) {
  const t = useT();
  return (
    <TagsInput
      label={t("webchat.origins")}
      description={t("webchat.originsHint")}
      placeholder="www.example.com"
      splitChars={[",", " "]}
      autoCapitalize="none"
      {...form.getInputProps("allowedOrigins")}
      onChange={(texts) => form.setFieldValue("allowedOrigins", [...new Set(texts.map(toOrigin))])}
    />
  );
}

export function Looks({ form }: PartProps) {
  const t = useT();
  const { title, greeting, color } = form.values.widget;
  const shade = /^#[0-9a-f]{6}$/i.test(color) ? color : defaultColor;
  const languages = [
    { value: "", label: t("webchat.pageLanguage") },
    { value: "pt", label: "Português" },
    { value: "en", label: "English" },
  ];
  return (
    <div className={classes.looks}>
      <Stack>
        <TextInput
          label={t("webchat.heading")}
          placeholder={t("webchat.headingExample")}
          maxLength={80}
          {...form.getInputProps("widget.title")}
        />
        <Textarea
          label={t("webchat.greeting")}
          placeholder={t("webchat.greetingExample")}
          maxLength={1000}
          autosize
          minRows={2}
          {...form.getInputProps("widget.greeting")}
        />
        <ColorInput
          label={t("webchat.color")}
          placeholder={defaultColor}
          swatches={swatches}
          swatchesPerRow={8}
          withEyeDropper={false}
          fixOnBlur={false}
          {...form.getInputProps("widget.color")}
        />
        <NativeSelect label={t("webchat.language")} data={languages} {...form.getInputProps("widget.language")} />
      </Stack>
      <div className={classes.preview} role="img" aria-label={t("webchat.preview")}>
        <Text p="sm" fw={600} truncate bg={shade} c={isLightColor(shade) ? "black" : "white"}>
          {title || t("webchat.headingExample")}
        </Text>
        <div className={classes.talk}>
          {greeting && (
            <Text lineClamp={5} className={classes.bubble}>
              {greeting}
            </Text>
          )}
          <Text className={classes.bubble} ml="auto" bg={shade} c={isLightColor(shade) ? "black" : "white"}>
            {t("webchat.visitorExample")}
          </Text>
        </div>
        <Text c="dimmed" fz="xs" ta="center" pb="xs">
          {t("webchat.preview")}
        </Text>
      </div>
    </div>
  );
}

export function Snippet({ form }: PartProps) {
  const t = useT();
  const tag = `<script src="${location.origin}/widget.js" data-channel="${form.values.name}" async></script>`;
  return <CopyField label={t("webchat.snippet")} description={t("webchat.snippetHint")} value={tag} />;
}
