import { Button, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { problemMessage } from "../../api";
import { useT } from "../texts";
import { ChangesDialog } from "../versions/Changes";
import { useVersion } from "./api";
import classes from "./builder.module.css";
import { useKeeper } from "./keeper";
import { useStudio } from "./store";

/** Under the toolbar: whatever stands between the screen and the server. */
export function Notices() {
  const t = useT();
  const { theirs, failure, revision, baseVersion, version } = useKeeper((keeper) => keeper);
  if (theirs) return <Conflict />;
  if (failure) return <Notice tone="bad" text={t("saving.failed", { cause: problemMessage(failure) })} />;
  return revision > 0 && baseVersion > 0 && baseVersion < version ? <Overtaken /> : null;
}

export function Notice({ tone, text, children }: { tone: "warn" | "bad"; text: string; children?: ReactNode }) {
  return (
    <div className={classes.notice} data-tone={tone} role="alert">
      <Text flex="1 1 280px" inherit>
        {text}
      </Text>
      {children}
    </div>
  );
}

const small = { size: "compact-sm", variant: "default" };

function Conflict() {
  const t = useT();
  const { theirs, kept, settle } = useKeeper((keeper) => keeper);
  const [comparing, { open, close }] = useDisclosure();
  const settling = useMutation({ mutationFn: settle });
  const name = theirs?.savedBy || t("saving.somebody");
  return (
    <Notice tone="bad" text={t("saving.conflict", { name })}>
      <Button {...small} onClick={open}>
        {t("saving.seeTheirs")}
      </Button>
      <Button {...small} onClick={() => settling.mutate("theirs")}>
        {t("saving.takeTheirs")}
      </Button>
      <Button {...small} onClick={() => settling.mutate("mine")}>
        {t("saving.keepMine")}
      </Button>
      {comparing && (
        <ChangesDialog
          title={t("saving.theirChanges", { name })}
          before={kept}
          after={theirs?.definition}
          onClose={close}
        />
      )}
    </Notice>
  );
}

function Overtaken() {
  const t = useT();
  const name = useStudio((studio) => studio.name);
  const { baseVersion, version } = useKeeper((keeper) => keeper);
  const [comparing, { open, close }] = useDisclosure();
  const [before, after] = [useVersion(name, baseVersion).data, useVersion(name, version).data];
  return (
    <Notice tone="warn" text={t("saving.overtaken", { version, baseVersion })}>
      <Button {...small} onClick={open}>
        {t("saving.seeTheirs")}
      </Button>
      {comparing && (
        <ChangesDialog
          title={t("versions.between", { from: baseVersion, to: version })}
          before={before}
          after={after}
          onClose={close}
        />
      )}
    </Notice>
  );
}
