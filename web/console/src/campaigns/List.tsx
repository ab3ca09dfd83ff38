import { Box, Button, Group, Text } from "@mantine/core";
import { IconPlus, IconSpeakerphone } from "@tabler/icons-react";
import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "react-router";
import { api, ok } from "../api";
import { useFormat } from "../i18n";
import kit from "../kit/kit.module.css";
import { facts } from "../kit/text";
import { EmptyState, Loaded, Page, Panel } from "../ui";
import type { Campaign } from "./api";
import classes from "./campaigns.module.css";
import { Advance, percent, Status } from "./parts";
import { useT } from "./texts";

export function List() {
  const t = useT();
  const campaigns = useInfiniteQuery({
    queryKey: ["campaigns", "list"],
    queryFn: ({ pageParam, signal }) => ok(api.GET("/campaigns", { params: { query: { cursor: pageParam } }, signal })),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    refetchInterval: 5_000,
  });
  const add = (
    <Button component={Link} to="new" leftSection={<IconPlus size={16} aria-hidden />}>
      {t("add")}
    </Button>
  );
  return (
    <Page title={t("title")} description={t("about")} actions={!!campaigns.data?.length && add}>
      <Panel flush>
        <Loaded query={campaigns}>
          {(items) =>
            items.length === 0 ? (
              <EmptyState icon={IconSpeakerphone} title={t("empty")} description={t("emptyHint")} action={add} />
            ) : (
              <ul className={kit.rows} aria-label={t("title")}>
                {items.map((campaign) => (
                  <Line key={campaign.id} campaign={campaign} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Panel>
      {campaigns.hasNextPage && (
        <Button
          variant="default"
          mx="auto"
          loading={campaigns.isFetchingNextPage}
          onClick={() => campaigns.fetchNextPage()}
        >
          {t("more")}
        </Button>
      )}
    </Page>
  );
}

function Line({ campaign }: { campaign: Campaign }) {
  const t = useT();
  const { number, dateTime } = useFormat();
  const { funnel, startedAt } = campaign;
  return (
    <li className={`${kit.row} ${classes.line}`}>
      <Box flex="1 1 260px" miw={0}>
        <Group gap={8} wrap="nowrap">
          <Text fw={560} truncate>
            <Link to={campaign.id} className={kit.open}>
              {campaign.name}
            </Link>
          </Text>
          <Status campaign={campaign} />
        </Group>
        <Text c="dimmed" fz={13} truncate>
          {facts(
            campaign.template,
            campaign.channel,
            dateTime(startedAt ?? campaign.scheduledAt ?? campaign.createdAt),
          )}
        </Text>
      </Box>
      <div className={classes.advance}>
        {startedAt && <Advance campaign={campaign} size={6} />}
        <Text c="dimmed" fz="xs" className="tabular">
          {startedAt
            ? t("summary", {
                sent: number(funnel.sent),
                total: number(funnel.total),
                read: percent(funnel.read, funnel.sent),
                replied: percent(funnel.replied, funnel.sent),
              })
            : t("audience.count", { count: funnel.total, shown: number(funnel.total) })}
        </Text>
      </div>
    </li>
  );
}
