import { Menu, type MenuProps, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconCheck } from "@tabler/icons-react";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, ok, type Schema, useDesk, useMe } from "../api";
import { useT } from "../texts";
import { PresenceDot } from "../ui";

type State = Schema<"Presence">;

/** Names a presence: a break by its title. */
export function usePresenceName(): (state: State) => string {
  const t = useT();
  const breaks = useDesk().data?.breaks;
  return (state) => breaks?.find(({ name }) => name === state.break)?.title ?? t(`presence.${state.presence}`);
}

interface Props extends Pick<MenuProps, "position"> {
  user: State & { id: string; name: string };
  children: ReactNode;
}

/** Sets a user's presence: one's own, or for a supervisor anybody's. */
export function PresenceMenu({ user, position, children }: Props) {
  const t = useT();
  const isMe = useMe().id === user.id;
  const queries = useQueryClient();
  const desk = useDesk().data;
  const nameOf = usePresenceName();
  const { mutate } = useMutation({
    mutationFn: (body: State) =>
      ok(api.PUT("/desk/attendants/{id}/presence", { params: { path: { id: user.id } }, body })),
    onSettled: () =>
      Promise.all([["me"], ["desk"], ["tickets"]].map((queryKey) => queries.invalidateQueries({ queryKey }))),
  });

  function choose(state: State) {
    const count = desk?.attendants.find(({ id }) => id === user.id)?.load;
    if (state.presence !== "offline" || !count) return mutate(state);
    modals.openConfirmModal({
      title: isMe ? t("switch.leaveTitle") : t("switch.removeTitle", { name: user.name }),
      children: <Text>{t("switch.requeued", { count })}</Text>,
      labels: { confirm: t(isMe ? "switch.leave" : "switch.remove"), cancel: t("common.cancel") },
      onConfirm: () => mutate(state),
    });
  }

  function item(state: State, hint?: string) {
    const current = state.presence === user.presence && state.break === user.break;
    return (
      <Menu.Item
        key={state.break}
        leftSection={
          <span aria-hidden>
            <PresenceDot presence={state.presence} />
          </span>
        }
        rightSection={current && <IconCheck size={16} color="var(--accent)" aria-hidden />}
        aria-current={current}
        onClick={() => current || choose(state)}
      >
        {nameOf(state)}
        {hint && (
          <Text size="xs" c="dimmed">
            {hint}
          </Text>
        )}
      </Menu.Item>
    );
  }

  return (
    <Menu position={position} width={264}>
      <Menu.Target>{children}</Menu.Target>
      <Menu.Dropdown>
        {item({ presence: "online" }, t("switch.onlineHint"))}
        <Menu.Divider />
        <Menu.Label>{t("switch.breakHint")}</Menu.Label>
        {desk?.breaks.length
          ? desk.breaks.map(({ name }) => item({ presence: "break", break: name }))
          : item({ presence: "break" })}
        <Menu.Divider />
        {item({ presence: "offline" }, t("switch.offlineHint"))}
      </Menu.Dropdown>
    </Menu>
  );
}
