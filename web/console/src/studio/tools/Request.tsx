import { NativeSelect } from "@mantine/core";
import { Fields } from "../../kit/Editor";
import { fromPairs, toPairs } from "./placeholders";
import { Pairs, TemplateInput } from "./TemplateInput";
import { useT } from "./texts";
import { type BodyKind, bodyKindOf, bodyKinds, isFlat, onlyReads, readJson, showJson, type ToolForm } from "./values";

/** The query, the headers and the body. */
export function Request({ form }: { form: ToolForm }) {
  const t = useT();
  const { method, query, headers, fields, json } = form.values;
  const kind = bodyKindOf(form.values);

  // What was typed follows, where the other kind can hold it.
  function choose(bodyKind: BodyKind) {
    const body = readJson(json);
    if (kind === "json" && isFlat(body)) form.setFieldValue("fields", toPairs(body));
    if (bodyKind === "json" && fields.length > 0 && (body === undefined || isFlat(body)))
      form.setFieldValue("json", showJson(fromPairs(fields)));
    form.setFieldValue("bodyKind", bodyKind);
  }

  return (
    <Fields title={t("request.title")} description={t("request.hint")}>
      <Pairs
        form={form}
        path="query"
        rows={query}
        label={t("request.query")}
        description={t("request.queryHint")}
        add={t("request.addQuery")}
      />
      <Pairs form={form} path="headers" rows={headers} label={t("request.headers")} add={t("request.addHeader")} />
      <NativeSelect
        label={t("request.body")}
        description={onlyReads(method) && t("request.noBody", { method })}
        disabled={onlyReads(method)}
        data={bodyKinds.map((value) => ({ value, label: t(`request.kinds.${value}`) }))}
        value={kind}
        onChange={(event) => choose(event.target.value as BodyKind)}
      />
      {(kind === "fields" || kind === "form") && (
        <Pairs form={form} path="fields" rows={fields} label={t("request.fields")} add={t("addField")} />
      )}
      {kind === "json" && (
        <TemplateInput
          multiline
          form={form}
          path="json"
          label="JSON"
          description={t("request.jsonHint", { example: '"{{ order }}"' })}
        />
      )}
    </Fields>
  );
}
