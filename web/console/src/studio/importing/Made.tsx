import { Badge, Box, Button, Group, Text } from "@mantine/core";
import { IconRobot, IconSitemap, IconTool, IconUsers } from "@tabler/icons-react";
import { Link } from "react-router";
import { Tile } from "../../kit/Collection";
import kit from "../../kit/kit.module.css";
import { facts } from "../../kit/text";
import { Panel } from "../../ui";
import { editPath } from "../sections";
import type { Report } from "./api";
import classes from "./importing.module.css";
import { useT } from "./texts";

type Resource = Report["resources"][number];

const isFlow = ({ kind }: Resource) => kind === "Flow";

/** Once the import is `done`, each resource has a page to open. */
export function Made({ report, done }: { report: Report; done?: boolean }) {
  const t = useT();
  const resources = report.resources.toSorted((a, b) => Number(isFlow(b)) - Number(isFlow(a)));
  const somePublished = resources.some((one) => isFlow(one) && one.fate === "created");
  return (
    <Panel flush title={t(done ? "made.after" : "made.before")} description={somePublished && t("made.whyPublished")}>
      <ul className={`${kit.rows} ${classes.list}`}>
        {resources.map((one) => (
          <Row
            key={`${one.kind}/${one.name}`}
            resource={one}
            todo={isFlow(one) ? report.findings.filter(({ flow, advice }) => advice && flow === one.name).length : 0}
            done={done}
          />
        ))}
      </ul>
    </Panel>
  );
}

function Row({ resource, todo, done }: { resource: Resource; todo: number; done?: boolean }) {
  const t = useT();
  const { kind, name, fate, file = "", format = "", blocks = 0 } = resource;
  const { Icon, page, detail } = {
    Flow: {
      Icon: IconSitemap,
      page: editPath("flows", name),
      detail: facts(t("made.from", { format, file }), t("made.blocks", { count: blocks })),
    },
    Tool: { Icon: IconTool, page: editPath("tools", name), detail: t("made.Tool") },
    Agent: { Icon: IconRobot, page: "/ai/agents", detail: t("made.Agent") },
    Queue: { Icon: IconUsers, page: "/settings/queues", detail: t("made.Queue") },
  }[kind] ?? { Icon: IconTool, page: "", detail: kind };
  return (
    <li className={kit.row}>
      <Tile>
        <Icon size={18} aria-hidden />
      </Tile>
      <Box flex={1} miw={0}>
        <Group gap="2px 8px">
          <Text fw={560}>{name}</Text>
          {isFlow(resource) && (
            <Badge color={fate === "draft" ? "yellow" : "green"}>
              {t(fate === "draft" ? "made.draft" : "made.published")}
            </Badge>
          )}
          {todo > 0 && <Badge color="gray">{t("made.todo", { count: todo })}</Badge>}
        </Group>
        <Text c="dimmed" fz={13}>
          {facts(detail, fate === "kept" && t("made.kept"))}
        </Text>
      </Box>
      {done && page && (
        <Button
          component={Link}
          to={page}
          variant={isFlow(resource) ? "default" : "subtle"}
          size="xs"
          flex="none"
          aria-label={t("made.openNamed", { name })}
        >
          {t("made.open")}
        </Button>
      )}
    </li>
  );
}
