import { Alert, Button, Group, Stack, Text } from "@mantine/core";
import { Bubble } from "./Bubble";
import { MomentLine } from "./MomentLine";
import { StepView } from "./StepView";
import { ToolChoiceField } from "./ToolChoiceField";
import { useT } from "./texts";
import type { Exchange } from "./types";
import type { Player } from "./usePlayer";

/** What the made-up customer did, and all that followed. */
export function ExchangeView({ exchange, player }: { exchange: Exchange; player: Player }) {
  const t = useT();
  const { step, tapped, moments, fault, unanswered } = exchange;
  return (
    <>
      <StepView step={JSON.parse(step)} tapped={tapped} />
      {moments.map((moment, index) =>
        moment.message ? (
          <Bubble key={index} content={moment.message} agent={moment.agent} player={player} />
        ) : (
          <MomentLine key={index} moment={moment} />
        ),
      )}
      {fault && (
        <Alert color="yellow" p="sm" flex="none" title={unanswered ? t("fault.unanswered") : t("fault.title")}>
          <Stack gap="xs">
            {unanswered ? <ToolChoiceField name={unanswered} /> : <Text size="sm">{fault}</Text>}
            <Group gap="xs">
              <Button size="xs" variant="default" disabled={player.busy} onClick={player.retry}>
                {t(unanswered ? "fault.proceed" : "fault.retry")}
              </Button>
              <Button size="xs" variant="subtle" color="gray" onClick={player.undo}>
                {t("toolbar.undo")}
              </Button>
            </Group>
          </Stack>
        </Alert>
      )}
    </>
  );
}
