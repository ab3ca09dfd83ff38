import { checkName, type Faults, required } from "../../kit/checks";
import { checkDuration } from "../../kit/DurationInput";
import type { Form } from "../../kit/useEditing";
import type { ChannelType } from "../../resources/specs";
import { texts } from "../texts";

export const channelTypes = ["whatsapp", "instagram", "webchat"] as const;

export interface EntryRule {
  keywords?: string[];
  ads?: string[];
  flow: string;
}

/** The fields of all three types. Those of another type stay empty, and so are not sent. */
export const blankChannel = {
  name: "",
  type: "webchat" as ChannelType,
  flow: "",
  entry: [] as EntryRule[],
  phoneNumberId: "",
  wabaId: "",
  accountId: "",
  pageId: "",
  username: "",
  accessToken: "",
  appSecret: "",
  secondAppSecret: "",
  verifyToken: "",
  messagesPerSecond: "" as number | "",
  readReceipts: false,
  appPause: "",
  optOut: { stop: [] as string[], resume: [] as string[], stopped: "", resumed: "", disabled: null as true | null },
  allowedOrigins: [] as string[],
  identitySecret: "",
  widget: { title: "", greeting: "", color: "", language: "" },
};

export type ChannelValues = typeof blankChannel;

export interface PartProps {
  form: Form<ChannelValues>;
  /** The secret fields for which the server has a value. */
  secretsSet: string[];
}

/** Makes what was copied from the address bar an origin. What cannot be one is left for the check to refuse. */
export function toOrigin(text: string): string {
  const address = text.trim();
  if (address === "*") return address;
  const scheme = /^(localhost|127\.0\.0\.1)\b/.test(address) ? "http://" : "https://";
  try {
    return decodeURIComponent(new URL(address.includes("://") ? address : scheme + address).origin);
  } catch {
    return address;
  }
}

const isOrigin = (text: string) =>
  /^(\*|https?:\/\/((\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\])(:\d+)?)$/.test(text);
const checkID = (id: string) => required(id) || (!/^\d+$/.test(id) && texts("faults.digits"));

export function checkChannel(values: ChannelValues, secretsSet: string[]): Faults {
  const secret = (field: "accessToken" | "appSecret") => !secretsSet.includes(field) && required(values[field]);
  const common = {
    name: checkName(values.name),
    flow: values.flow === "" && texts("channels.noFlowChosen"),
    entry:
      values.entry.some(({ keywords = [], ads = [], flow }) => !flow || keywords.length + ads.length === 0) &&
      texts("channels.badRule"),
  };
  const meta = {
    ...common,
    accessToken: secret("accessToken"),
    appSecret: secret("appSecret"),
    appPause: checkDuration(values.appPause),
  };
  switch (values.type) {
    case "whatsapp":
      return { ...meta, phoneNumberId: checkID(values.phoneNumberId), wabaId: checkID(values.wabaId) };
    case "instagram":
      return { ...meta, accountId: checkID(values.accountId), pageId: values.pageId !== "" && checkID(values.pageId) };
    case "webchat": {
      const address = values.allowedOrigins.find((origin) => !isOrigin(origin));
      return {
        ...common,
        allowedOrigins: address !== undefined && texts("webchat.badOrigin", { address }),
        "widget.color": !/^(#[0-9a-f]{6})?$/i.test(values.widget.color) && texts("webchat.badColor"),
      };
    }
  }
}
