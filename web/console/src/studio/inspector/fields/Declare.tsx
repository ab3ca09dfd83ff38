import { Anchor } from "@mantine/core";
import { useStudio, useStudioStore } from "../../builder/store";
import { isVariableName } from "../expressions/syntax";
import { useT } from "../texts";

/** Offers to declare a variable, if it could be one and is not yet. */
export function Declare({ name = "" }: { name?: string }) {
  const t = useT();
  const store = useStudioStore();
  const declared = useStudio(({ definition }) => Object.hasOwn(definition.variables ?? {}, name));
  if (declared || !isVariableName(name)) return null;
  const declare = () =>
    store.getState().change((definition) => {
      definition.variables = { ...definition.variables, [name]: "" };
    });
  return (
    <Anchor component="button" type="button" fz="xs" fw={560} ta="start" onClick={declare}>
      {t("variable.declare", { name })}
    </Anchor>
  );
}
