import type { ComponentType } from "react";
import { Sections } from "../kit/Sections";
import { Audit } from "./audit/Audit";
import { Breaks } from "./Breaks";
import { Channels } from "./channels/Channels";
import { Hours } from "./hours/Hours";
import { Keys } from "./keys/Keys";
import { Queues } from "./queues/Queues";
import { Replies } from "./Replies";
import { type Section, sections } from "./sections";
import { Users } from "./users/Users";
import { Webhooks } from "./webhooks/Webhooks";

const screens: Record<Section, ComponentType> = {
  channels: Channels,
  queues: Queues,
  hours: Hours,
  users: Users,
  replies: Replies,
  breaks: Breaks,
  keys: Keys,
  webhooks: Webhooks,
  audit: Audit,
};

export default function Settings() {
  return <Sections name="settings" sections={sections} screens={screens} />;
}
