import { Page } from "../ui";
import { useT } from "./texts";

export default function Desk() {
  return <Page title={useT()("title")} />;
}
