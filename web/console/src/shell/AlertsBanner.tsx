import { lazy, Suspense } from "react";
import { useOpenAlerts } from "../alerts/queries";

const Banner = lazy(() => import("../alerts/Banner"));

/** Says on every page that something needs a person. Its words are loaded only then. */
export function AlertsBanner() {
  const alerts = useOpenAlerts().data;
  return <Suspense>{alerts?.length ? <Banner alerts={alerts} /> : null}</Suspense>;
}
