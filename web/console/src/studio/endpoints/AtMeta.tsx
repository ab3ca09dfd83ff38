import { Button, Group, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { api, ok } from "../../api";
import { useFormat } from "../../i18n";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { Fields } from "../../kit/Editor";
import { AddressForMeta } from "../../settings/channels/WebhookAddress";
import { Loaded, notifyDone } from "../../ui";
import { useT } from "./texts";

/** What Meta needs before it can call an endpoint: its address, and the channel's key. */
export function AtMeta({ name, channel }: { name: string; channel: string }) {
  const t = useT();
  const format = useFormat();
  const params = { path: { name: channel } };
  const setup = useQuery({
    queryKey: ["channels", channel, "form-key"],
    queryFn: ({ signal }) => ok(api.GET("/channels/{name}/form-key", { params, signal })),
  });
  const makeKey = () => ok(api.POST("/channels/{name}/form-key", { params })).finally(setup.refetch);
  const first = useMutation({ mutationFn: makeKey, onSuccess: () => notifyDone(t("meta.made")) });
  return (
    <Fields title={t("meta.title")} description={t("meta.hint")}>
      <Loaded query={setup}>
        {({ publicUrl = location.origin, keyMadeAt }) => (
          <>
            <AddressForMeta label={t("meta.address")} url={`${publicUrl}/webhooks/whatsapp/forms/${name}`} />
            <Group justify="space-between">
              <div style={{ flex: "1 1 240px" }}>
                <Text fw={560}>{t("meta.key", { channel })}</Text>
                <Text fz={13} c={keyMadeAt ? "dimmed" : "var(--warn)"}>
                  {keyMadeAt ? t("meta.keyMade", { at: format.dateTime(keyMadeAt) }) : t("meta.noKey")}
                </Text>
              </div>
              {keyMadeAt ? (
                <ConfirmButton
                  c={undefined}
                  label={t("meta.replace")}
                  question={t("meta.replaceQuestion")}
                  consequence={t("meta.replaceHint")}
                  done={t("meta.made")}
                  act={makeKey}
                />
              ) : (
                <Button variant="default" loading={first.isPending} onClick={() => first.mutate()}>
                  {t("meta.make")}
                </Button>
              )}
            </Group>
          </>
        )}
      </Loaded>
    </Fields>
  );
}
