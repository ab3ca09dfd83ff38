import { useEffect } from "react";
import { Alerts } from "./alerts";
import { useWork } from "./data/work";

/** What the desk does on every page of the console. It draws nothing. */
export default function Background() {
  const { outbox } = useWork();
  useEffect(() => outbox.resume(), [outbox]);
  return <Alerts />;
}
