import { Page } from "../ui";
import { useT } from "./texts";

export default function Settings() {
  return <Page title={useT()("title")} />;
}
