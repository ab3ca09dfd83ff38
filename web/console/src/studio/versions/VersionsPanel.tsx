import { ActionIcon, Badge, Box, Button, Group, Menu, Modal, NativeSelect, Text } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, ok } from "../../api";
import { useFormat } from "../../i18n";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { leaving } from "../../kit/LeaveGuard";
import { allPages } from "../../kit/pages";
import { Loaded, notifyDone } from "../../ui";
import { readVersion, useVersion } from "../builder/api";
import classes from "../builder/builder.module.css";
import { useKeeper } from "../builder/keeper";
import { useStudio } from "../builder/store";
import { listPath } from "../sections";
import { useT } from "../texts";
import { Changes } from "./Changes";

/** Among versions' numbers, what is on the screen. */
const draft = -1;

export function VersionsPanel() {
  const t = useT();
  const format = useFormat();
  const name = useStudio((studio) => studio.name);
  const replace = useStudio((studio) => studio.replace);
  const { version: live, revision } = useKeeper((keeper) => keeper);
  const [pair, setPair] = useState<[number, number]>();
  const [returning, setReturning] = useState<number>();
  const versions = useQuery({
    queryKey: ["flows", name, "versions", live],
    queryFn: ({ signal }) =>
      allPages((query) => ok(api.GET("/flows/{name}/versions", { params: { path: { name }, query }, signal }))),
  });
  const restoring = useMutation({
    mutationFn: (version: number) => readVersion(name, version).then(replace),
    onSuccess: (_, version) => notifyDone(t("versions.restored", { version })),
  });
  return (
    <div className={classes.scroll}>
      <Text c="dimmed" fz={13} px="md" py="sm">
        {t("versions.hint")}
      </Text>
      <Loaded query={versions}>
        {(versions) => (
          <ul className={classes.list}>
            {revision > 0 && <DraftRow onCompare={() => setPair([live, draft])} />}
            {versions.map(({ version, publishedAt }) => (
              <li key={version} className={classes.item} style={{ alignItems: "center" }}>
                <Box flex={1}>
                  <Group gap="xs">
                    <Text fw={560}>{t("versions.number", { version })}</Text>
                    {version === live && <Badge color="green">{t("versions.live")}</Badge>}
                  </Group>
                  <Text c="dimmed" fz="xs">
                    {format.dateTime(publishedAt)}
                  </Text>
                </Box>
                <Button variant="subtle" size="compact-sm" onClick={() => setPair([version - 1, version])}>
                  {t("versions.compare")}
                </Button>
                <Menu position="bottom-end">
                  <Menu.Target>
                    <ActionIcon aria-label={t("versions.more", { version })}>
                      <IconDots size={16} aria-hidden />
                    </ActionIcon>
                  </Menu.Target>
                  <Menu.Dropdown>
                    <Menu.Item disabled={version === live} onClick={() => setReturning(version)}>
                      {t("versions.rollBack")}
                    </Menu.Item>
                    <Menu.Item onClick={() => restoring.mutate(version)}>{t("versions.restore")}</Menu.Item>
                  </Menu.Dropdown>
                </Menu>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {pair && <Comparing pair={pair} onPair={setPair} />}
      {returning && <RollBack version={returning} onClose={() => setReturning(undefined)} />}
    </div>
  );
}

function DraftRow({ onCompare }: { onCompare(): void }) {
  const t = useT();
  const navigate = useNavigate();
  const { version, discard } = useKeeper((keeper) => keeper);
  const kind = version ? "discard" : "delete";
  return (
    <li className={classes.item} style={{ alignItems: "center" }}>
      <Text fw={560} flex={1}>
        {t("versions.draft")}
      </Text>
      <Button variant="subtle" size="compact-sm" onClick={onCompare}>
        {t("versions.compare")}
      </Button>
      <ConfirmButton
        size="compact-sm"
        label={t(`versions.${kind}.label`)}
        question={t(`versions.${kind}.question`)}
        consequence={t(`versions.${kind}.consequence`)}
        done={t(`versions.${kind}.done`)}
        act={async () => {
          await discard();
          if (!version) await navigate(listPath("flows"), leaving);
        }}
      />
    </li>
  );
}

function useDefinition(version: number) {
  const { name, definition } = useStudio((studio) => studio);
  const published = useVersion(name, Math.max(version, 0)).data;
  return version === draft ? definition : published;
}

function Comparing({ pair: [from, to], onPair }: { pair: [number, number]; onPair(pair?: [number, number]): void }) {
  const t = useT();
  const live = useKeeper((keeper) => keeper.version);
  const data = [
    { value: String(draft), label: t("versions.draft") },
    ...Array.from({ length: live }, (_, i) => ({
      value: String(live - i),
      label: t("versions.number", { version: live - i }),
    })),
    { value: "0", label: t("versions.nothing") },
  ];
  return (
    <Modal
      opened
      size="lg"
      title={t("versions.comparing")}
      onClose={() => onPair()}
      closeButtonProps={{ "aria-label": t("panels.close") }}
    >
      <Group grow mb="md">
        <NativeSelect
          label={t("versions.from")}
          data={data}
          value={from}
          onChange={({ target }) => onPair([Number(target.value), to])}
        />
        <NativeSelect
          label={t("versions.to")}
          data={data}
          value={to}
          onChange={({ target }) => onPair([from, Number(target.value)])}
        />
      </Group>
      <Changes before={useDefinition(from)} after={useDefinition(to)} />
    </Modal>
  );
}

function RollBack({ version, onClose }: { version: number; onClose(): void }) {
  const t = useT();
  const { version: live, rollBack } = useKeeper((keeper) => keeper);
  const rolling = useMutation({
    mutationFn: () => rollBack(version),
    onSuccess() {
      notifyDone(t("versions.rolledBack", { version }));
      onClose();
    },
  });
  return (
    <Modal
      opened
      size="lg"
      title={t("versions.rollBackQuestion", { version })}
      onClose={onClose}
      withCloseButton={false}
    >
      <Text mb="md">{t("versions.rollBackHint")}</Text>
      <Changes before={useDefinition(live)} after={useDefinition(version)} />
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={onClose} data-autofocus>
          {t("cancel")}
        </Button>
        <Button loading={rolling.isPending} onClick={() => rolling.mutate()}>
          {t("versions.rollBack")}
        </Button>
      </Group>
    </Modal>
  );
}
