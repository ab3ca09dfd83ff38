import { AlertsScreen } from "../alerts/AlertsScreen";
import { Sections } from "../kit/Sections";
import { Letters } from "./letters/Letters";
import { LiveMap } from "./map/LiveMap";
import { sections } from "./sections";
import "./texts";

export default function System() {
  return (
    <Sections name="system" sections={sections} screens={{ map: LiveMap, letters: Letters, alerts: AlertsScreen }} />
  );
}
