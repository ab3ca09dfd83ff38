import { Button, Group, Input, PasswordInput, Text } from "@mantine/core";
import { IconLock } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { CopyField } from "./CopyField";
import classes from "./kit.module.css";
import { randomSecret } from "./text";
import { useT } from "./texts";

interface Props {
  label: string;
  description?: string;
  /** Whether the server has one, which an empty value keeps. */
  stored: boolean;
  value?: string;
  onChange(value: string): void;
  error?: ReactNode;
}

/** A secret that somebody else issues, and the user pastes. */
export function SecretInput({ stored, value = "", onChange, label, description, error }: Props) {
  const t = useT();
  return (
    <PasswordInput
      {...{ label, description, error, value }}
      autoComplete="new-password"
      placeholder={stored ? t("fields.secretKept") : undefined}
      leftSection={stored && <IconLock size={16} aria-hidden />}
      visibilityToggleButtonProps={{ "aria-label": t("fields.reveal") }}
      onChange={(event) => onChange(event.target.value.trim())}
    />
  );
}

/** A secret that is made here, and can be copied until it is saved. */
export function GeneratedSecret({
  label,
  description,
  stored,
  value,
  onChange,
  error,
  make = randomSecret,
}: Props & { make?(): string }) {
  const t = useT();
  const [undoable, setUndoable] = useState(false);
  if (value) {
    return (
      <div>
        <CopyField {...{ label, description, value }} />
        <Group justify="space-between" gap="0 8px" mt={4}>
          <Text fz="xs" c={error ? "var(--bad)" : "var(--warn)"}>
            {error ?? t(stored ? "fields.secretReplaces" : "fields.secretOnce")}
          </Text>
          {undoable && (
            <Button variant="subtle" size="compact-xs" onClick={() => onChange("")}>
              {t("fields.undo")}
            </Button>
          )}
        </Group>
      </div>
    );
  }
  const generate = () => {
    setUndoable(true);
    onChange(make());
  };
  return (
    <Input.Wrapper {...{ label, description, error }} labelElement="div" role="group" aria-label={label}>
      <div className={classes.copy}>
        {stored && <IconLock size={16} color="var(--muted)" aria-hidden />}
        <Text c="dimmed" flex={1}>
          {t(stored ? "fields.secretSet" : "fields.secretUnset")}
        </Text>
        <Button variant="default" size="xs" flex="none" onClick={generate}>
          {t(stored ? "fields.regenerate" : "fields.generate")}
        </Button>
      </div>
    </Input.Wrapper>
  );
}
