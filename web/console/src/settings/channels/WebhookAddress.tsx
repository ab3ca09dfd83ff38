import { Alert, Skeleton } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { CopyField } from "../../kit/CopyField";
import { useT } from "../texts";
import { type MetaType, useCheckup } from "./Checkup";

const beyondMeta = /^http:|^https:\/\/(localhost|127\.[\d.]+|10\.[\d.]+|192\.168\.[\d.]+|\[::1\])[:/]/;

/** Only the server knows its public address, which comes with the check. */
export function WebhookAddress({ type, channel }: { type: MetaType; channel: { name: string; version: number } }) {
  const t = useT();
  const { data, isPending } = useCheckup(channel);
  if (isPending) return <Skeleton height={68} />;
  return <AddressForMeta label={t("meta.callback")} url={data?.webhookUrl ?? `${location.origin}/webhooks/${type}`} />;
}

/** With a warning, if Meta could not reach it. */
export function AddressForMeta({ label, url }: { label: string; url: string }) {
  const t = useT();
  return (
    <>
      <CopyField label={label} value={url} />
      {beyondMeta.test(url) && (
        <Alert color="yellow" role="note" icon={<IconAlertTriangle aria-hidden />} title={t("meta.notPublic")}>
          {t("meta.notPublicHint")}
        </Alert>
      )}
    </>
  );
}
