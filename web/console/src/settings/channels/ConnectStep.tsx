import { CopyField } from "../../kit/CopyField";
import type { Form } from "../../kit/useEditing";
import type { Stored } from "../../resources/api";
import { NameInput } from "../../resources/NameInput";
import { useT } from "../texts";
import { Checkup, type MetaType } from "./Checkup";
import { FlowChoice } from "./FlowChoice";
import { Guide } from "./Guide";
import { MetaIDs, MetaSecrets } from "./MetaFields";
import type { Step } from "./steps";
import type { ChannelValues } from "./values";
import { Looks, Origins, Snippet } from "./WebchatFields";
import { WebhookAddress } from "./WebhookAddress";

interface Props {
  step: Step;
  form: Form<ChannelValues>;
  stored?: Stored<"Channel">;
  onGo(step: Step): void;
}

export function ConnectStep({ step, form, stored, onGo }: Props) {
  const t = useT();
  const part = { form, secretsSet: stored?.secretsSet ?? [] };
  const type = form.values.type as MetaType;
  const name = <NameInput form={form} isNew={!stored} placeholder={t(`${form.values.type}.example`)} />;
  switch (step) {
    case "ids":
      return (
        <>
          {name}
          <Guide type={type} topic="ids" />
          <MetaIDs {...part} />
        </>
      );
    case "secrets":
      return (
        <>
          <Guide type={type} topic="secrets" />
          <MetaSecrets {...part} />
        </>
      );
    case "site":
      return (
        <>
          {name}
          <Origins {...part} />
        </>
      );
    case "looks":
      return <Looks {...part} />;
    case "flow":
      return <FlowChoice {...part} />;
    case "webhook":
      return (
        <>
          <Guide type={type} topic="webhook" />
          {stored && <WebhookAddress type={type} channel={stored} />}
          <CopyField
            label={t("meta.verifyToken")}
            description={t("meta.verifyTokenOnce")}
            value={form.values.verifyToken}
          />
        </>
      );
    case "check":
      return (
        stored && (
          <Checkup type={type} channel={stored} onFix={(probe) => onGo(probe === "token" ? "secrets" : "ids")} />
        )
      );
    case "install":
      return <Snippet {...part} />;
  }
}
