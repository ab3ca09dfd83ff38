import { ActionIcon, Badge, Button, Divider, SegmentedControl, Text, Title } from "@mantine/core";
import {
  IconAlertCircle,
  IconAlertTriangle,
  IconArrowBackUp,
  IconArrowForwardUp,
  IconChevronLeft,
  IconCircleCheck,
} from "@tabler/icons-react";
import { Link } from "react-router";
import { listPath } from "../sections";
import { useT } from "../texts";
import { Publish } from "../versions/Publish";
import classes from "./builder.module.css";
import { IconButton } from "./IconButton";
import { useKeeper } from "./keeper";
import { type PanelName, panels } from "./panels";
import { Search } from "./Search";
import { useStudio } from "./store";
import { useAutosave } from "./useAutosave";

export type View = "canvas" | "yaml";

interface Props {
  view: View;
  onView(view: View): void;
  yamlAhead: boolean;
  panel?: PanelName;
  onPanel(panel: PanelName): void;
}

export function Toolbar({ view, onView, yamlAhead, panel, onPanel }: Props) {
  const t = useT();
  const name = useStudio((studio) => studio.name);
  const undo = useStudio(({ past, undo }) => (past.length > 0 ? undo : undefined));
  const redo = useStudio(({ future, redo }) => (future.length > 0 ? redo : undefined));
  const Play = panels.trial.icon;
  return (
    <header className={classes.toolbar}>
      <ActionIcon component={Link} to={listPath("flows")} size={32} aria-label={t("flows.title")}>
        <IconChevronLeft size={18} aria-hidden />
      </ActionIcon>
      <div className={classes.identity}>
        <Title order={1} size="h3" className={classes.name}>
          {name}
        </Title>
        <Status yamlAhead={yamlAhead} />
      </div>
      <SegmentedControl
        size="xs"
        aria-label={t("views.title")}
        value={view}
        onChange={(value) => onView(value as View)}
        data={[
          { value: "canvas", label: t("views.canvas"), disabled: yamlAhead },
          { value: "yaml", label: "YAML" },
        ]}
      />
      <IconButton label={t("undo")} icon={IconArrowBackUp} disabled={!undo || yamlAhead} onClick={() => undo?.()} />
      <IconButton label={t("redo")} icon={IconArrowForwardUp} disabled={!redo || yamlAhead} onClick={() => redo?.()} />
      {view === "canvas" && <Search />}
      <Divider orientation="vertical" my={6} />
      <ProblemCount pressed={panel === "problems"} onClick={() => onPanel("problems")} />
      {(["settings", "versions", "traffic", "replay"] as const).map((name) => (
        <IconButton
          key={name}
          label={t(`panels.${name}`)}
          icon={panels[name].icon}
          pressed={panel === name}
          onClick={() => onPanel(name)}
        />
      ))}
      <Button
        variant={panel === "trial" ? "light" : "default"}
        aria-pressed={panel === "trial"}
        leftSection={<Play size={16} aria-hidden />}
        onClick={() => onPanel("trial")}
      >
        {t("panels.trial")}
      </Button>
      <Publish disabled={yamlAhead} onProblems={() => panel !== "problems" && onPanel("problems")} />
    </header>
  );
}

function Status({ yamlAhead }: { yamlAhead: boolean }) {
  const t = useT();
  const unsaved = useAutosave();
  const { version, revision, failure, theirs } = useKeeper((keeper) => keeper);
  const state = failure || theirs || yamlAhead ? "unsaved" : unsaved ? "saving" : revision ? "saved" : "published";
  return (
    <>
      <Badge color={version ? "green" : "gray"} flex="none">
        {version ? t("versions.liveNumber", { version }) : t("versions.never")}
      </Badge>
      <Text role="status" fz="xs" c={failure || theirs ? "var(--bad)" : "dimmed"} truncate>
        {t(`saving.${state}`)}
      </Text>
    </>
  );
}

function ProblemCount({ pressed, onClick }: { pressed: boolean; onClick(): void }) {
  const t = useT();
  const findings = useStudio((studio) => studio.findings);
  const errors = findings.filter(({ level }) => level === "error").length;
  const [Mark, color] = errors
    ? [IconAlertCircle, "bad"]
    : findings.length
      ? [IconAlertTriangle, "warn"]
      : [IconCircleCheck, "good"];
  return (
    <Button
      variant={pressed ? "light" : "subtle"}
      color="gray"
      c={`var(--${color})`}
      px={8}
      h={32}
      className="tabular"
      aria-label={t("review.count", { count: findings.length })}
      aria-pressed={pressed}
      leftSection={<Mark size={18} aria-hidden />}
      styles={{ section: { marginInlineEnd: 4 } }}
      onClick={onClick}
    >
      {findings.length}
    </Button>
  );
}
