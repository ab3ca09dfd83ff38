import { Alert, Button, Text } from "@mantine/core";
import { IconCloudOff } from "@tabler/icons-react";
import { Link, useMatch } from "react-router";
import { useResources } from "../resources/api";
import { useCapabilities, useIsAdmin } from "./api";
import { listPath, newPath } from "./sections";
import { useT } from "./texts";

/** Says how to get a model, while the installation has none. */
export function NoProvider() {
  const t = useT();
  const admin = useIsAdmin();
  const ai = useCapabilities().data;
  if (!ai || ai.defaultProvider || ai.suggestions) return null;
  return admin ? (
    <HowToAdd />
  ) : (
    <Alert {...warning} title={t("noProvider.title")}>
      {t("noProvider.ask")}
    </Alert>
  );
}

const warning = { color: "yellow", icon: <IconCloudOff aria-hidden />, role: "note" };

function HowToAdd() {
  const t = useT();
  const providers = useResources("Provider").data;
  const there = useMatch(`${listPath("providers")}/*`);
  if (there || providers?.length !== 0) return null;
  return (
    <Alert {...warning} title={t("noProvider.title")}>
      <Text>{t("noProvider.how")}</Text>
      <Button component={Link} to={newPath("providers")} variant="default" size="xs" mt="sm">
        {t("providers.add")}
      </Button>
    </Alert>
  );
}
