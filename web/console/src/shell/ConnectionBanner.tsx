import { Loader } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { meQuery } from "../api/me";
import { useConnection } from "../live";
import { connection } from "../live/connection";
import { useT } from "../texts";
import classes from "./shell.module.css";

/** Says that the socket is lost, once that has lasted, and whether the API still answers. */
export function ConnectionBanner() {
  const t = useT();
  const lost = useConnection() === "lost";
  const [lasting] = useDebouncedValue(lost, 2_000);
  // While there is no socket this is polled, like everything else.
  const { error, failureCount } = useQuery(meQuery);
  if (!lost || !lasting) return null;
  const unreachable = error || failureCount > 0;
  return (
    <div className={classes.banner} data-tone={unreachable ? "bad" : "warn"} role="status">
      <Loader size={14} color="currentColor" />
      <span className={classes.words}>
        <b>{t("connection.title")}</b> {t(unreachable ? "connection.unreachable" : "connection.polling")}
      </span>
      <button type="button" onClick={connection.open}>
        {t("connection.now")}
      </button>
    </div>
  );
}
