import { Autocomplete, TagsInput, TextInput } from "@mantine/core";
import { stringifyExactly } from "../../api/json";
import { Fold } from "../../kit/Fold";
import { Rows, wideCell } from "../../kit/Rows";
import { useResources } from "../../resources/api";
import { useT } from "../texts";
import { PickOne } from "./pickers";
import { faultIn, type PartProps, type ToolRow } from "./values";

export function Tools({ form }: PartProps) {
  const t = useT();
  const { tools } = form.values;
  const names = tools.map(({ tool, server }) => tool ?? server).filter(Boolean);
  return (
    <Fold
      card
      title={t("agents.tools")}
      summary={names.join(", ") || t("agents.toolsNone")}
      faulty={faultIn(form, "tools")}
    >
      <Rows
        boxed
        form={form}
        path="tools"
        rows={tools}
        label={t("agents.calls")}
        description={t("agents.callsHint")}
        add={{
          [t("agents.httpTool")]: { tool: "", allow: [], bind: [] },
          [t("kinds.MCPServer")]: { server: "", allow: [], bind: [] },
        }}
      >
        {(path, use) => <Use {...{ form, path, use }} />}
      </Rows>
    </Fold>
  );
}

function Use({ form, path, use }: PartProps & { path: string; use: ToolRow }) {
  const t = useT();
  const tool = useResources("Tool").data?.find(({ name }) => name === use.tool)?.spec;
  return (
    <>
      {use.server === undefined ? (
        <PickOne
          kind="Tool"
          label={t("agents.httpTool")}
          description={tool?.description}
          none={t("agents.choose")}
          {...form.getInputProps(`${path}.tool`)}
        />
      ) : (
        <>
          <PickOne
            kind="MCPServer"
            label={t("kinds.MCPServer")}
            none={t("agents.choose")}
            {...form.getInputProps(`${path}.server`)}
          />
          <TagsInput
            className={wideCell}
            label={t("agents.allow")}
            description={t("agents.allowHint")}
            placeholder={t("fields.typeAndEnter")}
            {...form.getInputProps(`${path}.allow`)}
          />
        </>
      )}
      <div className={wideCell}>
        <Rows
          form={form}
          path={`${path}.bind`}
          rows={use.bind}
          label={t("agents.bind")}
          description={t("agents.bindHint")}
          add={{ [t("agents.addBind")]: { name: "", value: "" } }}
        >
          {(path, { value }) => (
            <>
              <Autocomplete
                aria-label={t("agents.parameter")}
                placeholder={t("agents.parameter")}
                data={Object.keys(tool?.parameters ?? {})}
                {...form.getInputProps(`${path}.name`)}
              />
              <TextInput
                aria-label={t("agents.expression")}
                placeholder="contact.phone"
                spellCheck={false}
                {...form.getInputProps(`${path}.value`)}
                value={typeof value === "string" ? value : stringifyExactly(value)}
              />
            </>
          )}
        </Rows>
      </div>
    </>
  );
}
