import type { ComponentType } from "react";
import { Sections } from "../kit/Sections";
import { useAddress } from "./address";
import { Billing } from "./screens/Billing";
import { Events } from "./screens/Events";
import { Resolution } from "./screens/Resolution";
import { Service } from "./screens/Service";
import { Traffic } from "./screens/Traffic";
import { Volume } from "./screens/Volume";
import { type Section, sections } from "./sections";
import "./texts";

const screens: Record<Section, ComponentType> = {
  volume: Volume,
  resolution: Resolution,
  traffic: Traffic,
  events: Events,
  service: Service,
  billing: Billing,
};

export default function Reports() {
  return <Sections name="reports" sections={sections} screens={screens} search={useAddress().rangeSearch} />;
}
