import { Button } from "@mantine/core";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { api, ok } from "../api";
import { ConfirmButton } from "../kit/ConfirmButton";
import { download } from "../kit/download";
import kit from "../kit/kit.module.css";
import { leaving } from "../kit/LeaveGuard";
import { notifyDone, Panel } from "../ui";
import { about, type Contact, nameOf, useRefresh } from "./api";
import { Setting } from "./Setting";
import { peoplePath } from "./sections";
import { useT } from "./texts";

/** What a person may ask for under the LGPD. */
export function Rights({ contact }: { contact: Contact }) {
  const t = useT();
  const navigate = useNavigate();
  const client = useQueryClient();
  const refresh = useRefresh();
  const exporting = useMutation({
    mutationFn: () => ok(api.POST("/contacts/{id}/export", { ...about(contact.id), parseAs: "blob" })),
    onSuccess: (archive) => download(`contact-${contact.id}.zip`, archive),
  });
  async function erase() {
    const { complete } = await ok(api.DELETE("/contacts/{id}", about(contact.id)));
    if (!complete) notifyDone(t("rights.unfinished"));
    await navigate(peoplePath, { replace: true, ...leaving });
    client.removeQueries({ queryKey: ["contacts", contact.id] });
    void refresh();
  }
  return (
    <Panel title={t("rights.title")} flush>
      <ul className={kit.rows}>
        <Setting title={t("rights.export")} detail={t("rights.exportHint")}>
          <Button variant="default" loading={exporting.isPending} onClick={() => exporting.mutate()}>
            {t("rights.download")}
          </Button>
        </Setting>
        <Setting title={t("rights.erasure")} detail={t("rights.erasureHint")}>
          <ConfirmButton
            label={t("rights.erase")}
            question={t("rights.question", { name: nameOf(contact) })}
            consequence={t("rights.consequence")}
            done={t("rights.done")}
            act={erase}
          />
        </Setting>
      </ul>
    </Panel>
  );
}
