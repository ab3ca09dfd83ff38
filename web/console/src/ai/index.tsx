import type { ComponentType } from "react";
import { Sections } from "../kit/Sections";
import { Agents } from "./agents/Agents";
import { Cost } from "./cost/Cost";
import { Prices } from "./cost/Prices";
import { Knowledge } from "./knowledge/Knowledge";
import { NoProvider } from "./NoProvider";
import { Providers } from "./Providers";
import { Servers } from "./Servers";
import { type Section, sections } from "./sections";
import { Turns } from "./turns/Turns";
import "./texts";

const screens: Record<Section, ComponentType> = {
  agents: Agents,
  knowledge: Knowledge,
  turns: Turns,
  cost: Cost,
  providers: Providers,
  servers: Servers,
  prices: Prices,
};

export default function AI() {
  return <Sections name="ai" sections={sections} screens={screens} notice={<NoProvider />} />;
}
