import { useQuery } from "@tanstack/react-query";
import { api, ok } from "../../../api";
import { useFlows } from "../../builder/api";
import { useStudio, useStudioStore } from "../../builder/store";
import { expand } from "../../model/shorthand";
import { NameInput } from "../expressions/NameInput";
import { blockOptions } from "../fields/BlockField";
import { byName, PickField } from "../fields/Picker";
import { ValuesField } from "../fields/ValuesField";
import { useValue } from "../form/scope";
import { asText } from "../form/tree";
import css from "../inspector.module.css";
import { useT } from "../texts";

/** The flow as a session would find it: as published, unless it is this one. */
function useOtherFlow(name: string) {
  const store = useStudioStore();
  const isOwn = useStudio((studio) => studio.name === name);
  const { data } = useQuery({
    queryKey: ["flows", name, "outline"],
    queryFn: async ({ signal }) =>
      expand((await ok(api.GET("/flows/{name}", { params: { path: { name } }, signal }))).definition),
    enabled: name !== "" && !isOwn,
    meta: { still: true },
  });
  return isOwn ? store.getState().definition : data;
}

/** A jump or, if it `returns`, a subflow. */
export function TransferFields({ returns }: { returns?: boolean }) {
  const t = useT();
  const flows = useFlows();
  const other = useOtherFlow(asText(useValue("flow")));
  const variables = Object.keys(other?.variables ?? {});
  return (
    <>
      <PickField
        name="flow"
        required
        label={t("transfer.flow")}
        placeholder={t("picker.choose")}
        options={flows.data?.map(byName) ?? []}
      />
      <PickField
        name="block"
        label={t("transfer.block")}
        placeholder={t("transfer.start")}
        none={t("transfer.unpublished")}
        options={blockOptions(other?.blocks)}
      />
      <ValuesField
        name="with"
        known={variables}
        label={t("transfer.with")}
        nameLabel={t("transfer.its")}
        add={t("value.add")}
      />
      {returns && (
        <ValuesField
          name="save"
          assigns
          blank=""
          label={t("transfer.save")}
          nameLabel={t("transfer.mine")}
          add={t("transfer.addSave")}
        >
          {({ value, onChange }) => (
            <div className={css.goesTo}>
              <span aria-hidden>{t("transfer.gets")}</span>
              <NameInput
                aria-label={t("transfer.its")}
                placeholder={t("transfer.its")}
                known={variables}
                value={asText(value)}
                onChange={(name) => onChange(name, "name")}
              />
            </div>
          )}
        </ValuesField>
      )}
    </>
  );
}
