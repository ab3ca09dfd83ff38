import { Badge, Button, Table, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { api, ok } from "../../api";
import { useFormat } from "../../i18n";
import { facts } from "../../kit/text";
import { notifyDone, Panel } from "../../ui";
import { type Campaign, pathOf, refresh } from "../api";
import classes from "../campaigns.module.css";
import { percent } from "../parts";
import { useT } from "../texts";
import { causeText } from "./wording";

export function Funnel({ campaign: { funnel } }: { campaign: Campaign }) {
  const t = useT();
  const { number } = useFormat();
  return (
    <Panel title={t("funnel.title")} description={t("funnel.about")}>
      <ul className={classes.funnel}>
        {(["sent", "delivered", "read", "replied"] as const).map((step) => (
          <li key={step}>
            <span>{t(`funnel.${step}`)}</span>
            <span className={classes.track}>
              <span style={{ width: `${(100 * funnel[step]) / Math.max(funnel.total, 1)}%` }} />
            </span>
            <b className="tabular">{number(funnel[step])}</b>
            <small className="tabular">{percent(funnel[step], funnel.total)}</small>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function Failures({ campaign: { id, status, failures } }: { campaign: Campaign }) {
  const t = useT();
  const { number } = useFormat();
  const retry = useMutation({
    mutationFn: () => ok(api.POST("/campaigns/{id}/retry", pathOf(id))),
    onSuccess({ retried, tooEarly }) {
      notifyDone(
        facts(
          t("failures.retried", { shown: number(retried) }),
          tooEarly > 0 && t("failures.tooEarly", { shown: number(tooEarly) }),
        ),
      );
      return refresh(id);
    },
  });
  const retryable = failures.reduce((sum, { count, retryable }) => sum + (retryable ? count : 0), 0);
  const again = retryable > 0 && status !== "cancelled" && (
    <Button variant="default" size="xs" loading={retry.isPending} onClick={() => retry.mutate()}>
      {t("failures.retry", { shown: number(retryable) })}
    </Button>
  );
  return (
    <Panel title={t("failures.title")} actions={again} flush>
      <Table horizontalSpacing="md" verticalSpacing="sm">
        <Table.Tbody>
          {failures.map(({ status, cause, count, retryable }) => (
            <Table.Tr key={cause}>
              <Table.Td>
                {causeText(cause)}
                {/^\d/.test(cause) && (
                  <Text fz="xs" c="dimmed">
                    {facts(t("failures.code", { code: cause }), retryable && t("failures.mayPass"))}
                  </Text>
                )}
              </Table.Td>
              <Table.Td ta="right" w={110}>
                <Badge variant="light" color={status === "failed" ? "red" : "gray"}>
                  {t(`recipient.${status}`)}
                </Badge>
              </Table.Td>
              <Table.Td ta="right" w={64} fw={600} className="tabular">
                {number(count)}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
