import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { Link, Navigate, useLocation } from "react-router";
import { api, ok } from "../api";
import { meQuery } from "../api/me";
import { useT } from "../texts";
import { Entrance } from "./Entrance";
import { useEntrance } from "./session";

/** Logs in by the link that `flowai dev` prints. */
export function LinkPage() {
  const t = useT();
  const token = useLocation().hash.slice(1);
  const me = useQuery(meQuery).data;
  const { mutate, error } = useEntrance((token: string) => ok(api.POST("/auth/link", { body: { token } })));
  useEffect(() => {
    // Strict mode runs an effect twice, and a link may work only once.
    const timer = setTimeout(() => mutate(token));
    return () => clearTimeout(timer);
  }, [mutate, token]);

  if (!error) return <Entrance title={t("link.title")} />;
  if (me) return <Navigate to="/" replace />;
  return (
    <Entrance title={t("link.failed")} error={error}>
      <Button component={Link} to="/login">
        {t("link.usePassword")}
      </Button>
    </Entrance>
  );
}
