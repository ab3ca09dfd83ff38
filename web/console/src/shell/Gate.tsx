import { ModalsProvider } from "@mantine/modals";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Navigate, useLocation } from "react-router";
import { MeContext, meQuery } from "../api/me";
import { useT } from "../texts";
import { ErrorState } from "../ui";
import { Shell } from "./Shell";

/** Lets in whoever has a session. Anybody else goes to the log-in page, which brings them back. */
export function Gate() {
  const t = useT();
  const {
    data: me,
    error,
    refetch,
  } = useQuery({ ...meQuery, refetchInterval: (query) => !!query.state.error && 5_000 });
  const { pathname, search } = useLocation();
  const [wasIn, setWasIn] = useState(false);
  if (me && !wasIn) setWasIn(true);

  if (me === undefined) return error && <ErrorState error={error} onRetry={refetch} />;
  if (me === null) {
    const back = pathname === "/" ? "" : `?${new URLSearchParams({ next: pathname + search })}`;
    return <Navigate to={`/login${back}`} state={{ ended: wasIn }} replace />;
  }
  return (
    // Another tab may log in as somebody else.
    <MeContext value={me} key={me.id}>
      <ModalsProvider labels={{ confirm: t("common.confirm"), cancel: t("common.cancel") }}>
        <Shell />
      </ModalsProvider>
    </MeContext>
  );
}
