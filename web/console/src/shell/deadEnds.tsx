import { Button } from "@mantine/core";
import { type Icon, IconAlertTriangle, IconCompass, IconLock } from "@tabler/icons-react";
import { Link } from "react-router";
import { useT } from "../texts";
import { EmptyState, useTitle } from "../ui";

function DeadEnd({ icon, kind }: { icon: Icon; kind: "notFound" | "forbidden" }) {
  const t = useT();
  useTitle(t(`${kind}.title`));
  const home = (
    <Button component={Link} to="/desk" variant="default">
      {t("notFound.home")}
    </Button>
  );
  return <EmptyState icon={icon} title={t(`${kind}.title`)} description={t(`${kind}.hint`)} action={home} />;
}

export const NotFound = () => <DeadEnd icon={IconCompass} kind="notFound" />;
export const Forbidden = () => <DeadEnd icon={IconLock} kind="forbidden" />;

/** A screen has thrown, or its code is gone because flowai was upgraded. */
export function Crash() {
  const t = useT();
  const reload = <Button onClick={() => location.reload()}>{t("crash.reload")}</Button>;
  return (
    <EmptyState
      tone="bad"
      icon={IconAlertTriangle}
      title={t("crash.title")}
      description={t("crash.hint")}
      action={reload}
    />
  );
}
