import { Badge, Button, Group, NativeSelect, Table, Text } from "@mantine/core";
import { IconUsers } from "@tabler/icons-react";
import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, ok, type Schema } from "../../api";
import { useFormat } from "../../i18n";
import { EmptyState, Loaded, Panel } from "../../ui";
import type { Campaign } from "../api";
import { useT } from "../texts";
import { causeText } from "./wording";

const filters = ["replied", "read", "delivered", "sent", "failed", "skipped", "pending"] as const;
const colors: Record<string, string> = { replied: "green", read: "brand", delivered: "brand", failed: "red" };

export function Recipients({ campaign: { id } }: { campaign: Campaign }) {
  const t = useT();
  const [status, setStatus] = useState<(typeof filters)[number]>();
  const recipients = useInfiniteQuery({
    queryKey: ["campaigns", id, "recipients", status],
    queryFn: ({ pageParam: cursor, signal }) =>
      ok(
        api.GET("/campaigns/{id}/recipients", {
          params: { path: { id }, query: { status, cursor, limit: 20 } },
          signal,
        }),
      ),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
    // Whoever has paged on is reading, and is left in peace.
    refetchInterval: ({ state }) => (state.data?.pages.length ?? 0) <= 1 && 3_000,
  });
  const filter = (
    <NativeSelect
      size="xs"
      aria-label={t("recipients.status")}
      data={[
        { value: "", label: t("recipients.all") },
        ...filters.map((value) => ({ value, label: t(`recipient.${value}`) })),
      ]}
      value={status ?? ""}
      onChange={(event) => setStatus(filters.find((value) => value === event.target.value))}
    />
  );
  return (
    <Panel title={t("recipients.title")} actions={filter} flush>
      <Loaded query={recipients}>
        {(items) =>
          items.length === 0 ? (
            <EmptyState icon={IconUsers} title={t("recipients.none")} />
          ) : (
            <Table horizontalSpacing="md">
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>{t("recipients.who")}</Table.Th>
                  <Table.Th>{t("recipients.status")}</Table.Th>
                  <Table.Th visibleFrom="sm" ta="right">
                    {t("recipients.when")}
                  </Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {items.map((recipient) => (
                  <Line key={recipient.id} {...recipient} />
                ))}
              </Table.Tbody>
            </Table>
          )
        }
      </Loaded>
      {recipients.hasNextPage && (
        <Group justify="center" p="sm">
          <Button
            variant="default"
            size="xs"
            loading={recipients.isFetchingNextPage}
            onClick={() => recipients.fetchNextPage()}
          >
            {t("more")}
          </Button>
        </Group>
      )}
    </Panel>
  );
}

function Line({ name, phone, status, cause, reason, ...times }: Schema<"CampaignRecipient">) {
  const t = useT();
  const { dateTime } = useFormat();
  const standing = times.repliedAt ? "replied" : status;
  const at = times.repliedAt ?? times.readAt ?? times.deliveredAt ?? times.sentAt;
  return (
    <Table.Tr>
      <Table.Td>
        <Group gap="0 12px">
          {name && <Text style={{ overflowWrap: "anywhere" }}>{name}</Text>}
          <Text c={name && "dimmed"} fz={13} className="tabular">
            {phone}
          </Text>
        </Group>
      </Table.Td>
      <Table.Td>
        <Group gap="2px 8px">
          <Badge variant="light" color={colors[standing] ?? "gray"} flex="none">
            {t(`recipient.${standing}`)}
          </Badge>
          {cause && (
            <Text fz="xs" c="dimmed" title={reason}>
              {causeText(cause)}
            </Text>
          )}
        </Group>
      </Table.Td>
      <Table.Td visibleFrom="sm" ta="right" c="dimmed" fz={13} className="tabular">
        {at && dateTime(at)}
      </Table.Td>
    </Table.Tr>
  );
}
