import { Button, Input } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { IconCheck, IconCopy } from "@tabler/icons-react";
import { useId, useRef, useState } from "react";
import classes from "./kit.module.css";
import { useT } from "./texts";

/** A value to be pasted somewhere else. */
export function CopyField({ label, description, value }: { label: string; description?: string; value: string }) {
  const t = useT();
  const id = useId();
  const text = useRef<HTMLOutputElement>(null);
  const [copied, setCopied] = useState(false);
  const forget = useTimeout(() => setCopied(false), 2_000);

  async function copy() {
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
    } catch {
      // A page that is not on HTTPS has no clipboard object.
      if (text.current) getSelection()?.selectAllChildren(text.current);
      setCopied(document.execCommand("copy"));
    }
    forget.start();
  }

  const Mark = copied ? IconCheck : IconCopy;
  return (
    <Input.Wrapper id={id} label={label} description={description}>
      <div className={classes.copy}>
        <output id={id} ref={text}>
          {value}
        </output>
        <Button
          variant="default"
          size="xs"
          flex="none"
          aria-describedby={`${id}-label`}
          leftSection={<Mark size={14} aria-hidden />}
          onClick={copy}
        >
          {t(copied ? "fields.copied" : "fields.copy")}
        </Button>
      </div>
    </Input.Wrapper>
  );
}
