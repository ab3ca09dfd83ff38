import { Button, TextInput } from "@mantine/core";
import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api, ok } from "../../api";
import { notifyDone } from "../../ui";
import { useStudio, useStudioStore } from "../builder/store";
import { AskDialog } from "./AskDialog";
import { scene, soundSteps, useSession, useSessionStore } from "./session";
import { testsKey, useSavedTests } from "./tests";
import { useT } from "./texts";

export function SaveTest() {
  const t = useT();
  const [open, setOpen] = useState(false);
  const worthSaving = useSession((session) => soundSteps(session).length > 0 && session.problem === undefined);
  return (
    <>
      <Button size="compact-sm" variant="default" disabled={!worthSaving} onClick={() => setOpen(true)}>
        {t("save.open")}
      </Button>
      {open && <NameDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function NameDialog({ onClose }: { onClose(): void }) {
  const t = useT();
  const queries = useQueryClient();
  const studio = useStudioStore();
  const session = useSessionStore();
  const flow = useStudio(({ name }) => name);
  const [name, setName] = useState("");
  const replace = useSavedTests(flow).data?.some((test) => test.name === name.trim());
  const save = async () => {
    const now = session.getState();
    const body = { ...scene(now), steps: soundSteps(now), definition: studio.getState().definition, name, replace };
    await ok(api.POST("/flows/{name}/tests", { params: { path: { name: flow } }, body }));
    await queries.invalidateQueries({ queryKey: testsKey(flow) });
    notifyDone(t("save.done"));
  };
  return (
    <AskDialog
      title={t("save.open")}
      action={t(replace ? "save.replace" : "save.action")}
      ready={name.trim() !== ""}
      submit={save}
      onClose={onClose}
    >
      <TextInput
        label={t("save.name")}
        description={t("save.hint")}
        placeholder={t("save.example")}
        maxLength={100}
        data-autofocus
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
    </AskDialog>
  );
}
