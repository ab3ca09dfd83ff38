import { Fields } from "../../kit/Editor";
import { GeneratedSecret } from "../../kit/SecretInput";
import type { Stored } from "../../resources/api";
import { ResourceEditor } from "../../resources/ResourceEditor";
import type { Editing } from "../../resources/ResourceSection";
import { texts, useT } from "../texts";
import { Checkup, type MetaType } from "./Checkup";
import { EntryRules } from "./EntryRules";
import { FlowChoice } from "./FlowChoice";
import { Guide } from "./Guide";
import { MetaIDs, MetaOptions, MetaSecrets } from "./MetaFields";
import { OptOutFields } from "./OptOutFields";
import { blankChannel, checkChannel, type PartProps } from "./values";
import { Looks, Origins, Snippet } from "./WebchatFields";
import { WebhookAddress } from "./WebhookAddress";

/** For a channel that exists. A new one is made by Connect. */
export function ChannelEditor(editing: Editing<"Channel">) {
  const { stored } = editing;
  if (!stored) return null;
  const {
    secretsSet,
    spec: { type },
  } = stored;
  return (
    <ResourceEditor
      {...editing}
      blank={blankChannel}
      check={(values) => checkChannel(values, secretsSet)}
      stay={type !== "webchat"}
      deleteHint={texts("channels.deleteHint")}
    >
      {(form) =>
        type === "webchat" ? <Webchat {...{ form, secretsSet }} /> : <Meta {...{ form, secretsSet, type, stored }} />
      }
    </ResourceEditor>
  );
}

function Answering(part: PartProps) {
  const t = useT();
  return (
    <Fields title={t("connect.flow.title")}>
      <FlowChoice {...part} />
      <EntryRules {...part} />
    </Fields>
  );
}

function Meta({ type, stored, ...part }: PartProps & { type: MetaType; stored: Stored<"Channel"> }) {
  const t = useT();
  return (
    <>
      <Fields title={t("checkup.title")}>
        <Checkup type={type} channel={stored} />
      </Fields>
      <Answering {...part} />
      <Fields title={t("connect.ids.title")}>
        <MetaIDs {...part} />
        <Guide type={type} topic="ids" folded />
      </Fields>
      <Fields title={t("connect.secrets.title")} description={t("connect.secrets.hint")}>
        <MetaSecrets {...part} />
        <Guide type={type} topic="secrets" folded />
      </Fields>
      <Fields title={t("connect.webhook.title")}>
        <WebhookAddress type={type} channel={stored} />
        <GeneratedSecret
          label={t("meta.verifyToken")}
          description={t("meta.verifyTokenHint")}
          stored
          {...part.form.getInputProps("verifyToken")}
        />
        <Guide type={type} topic="webhook" folded />
      </Fields>
      {type === "whatsapp" && <OptOutFields {...part} />}
      <Fields title={t("fields.more")}>
        <MetaOptions {...part} />
      </Fields>
    </>
  );
}

function Webchat(part: PartProps) {
  const t = useT();
  return (
    <>
      <Fields title={t("connect.install.title")}>
        <Snippet {...part} />
        <Origins {...part} />
      </Fields>
      <Answering {...part} />
      <Fields title={t("connect.looks.title")}>
        <Looks {...part} />
      </Fields>
      <Fields title={t("fields.more")}>
        <GeneratedSecret
          label={t("webchat.identity")}
          description={t("webchat.identityHint")}
          stored={part.secretsSet.includes("identitySecret")}
          {...part.form.getInputProps("identitySecret")}
        />
      </Fields>
    </>
  );
}
