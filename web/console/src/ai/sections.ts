import {
  IconBook2,
  IconChartBar,
  IconCloud,
  IconListSearch,
  IconPlug,
  IconSparkles,
  IconTag,
} from "@tabler/icons-react";
import { pathsUnder } from "../kit/area";

/** Each is at /ai/ID, and has its texts under ID. Only an admin may read the resources. */
export const sections = {
  agents: { icon: IconSparkles, group: "build", role: "admin" },
  knowledge: { icon: IconBook2, group: "build", role: "admin" },
  turns: { icon: IconListSearch, group: "follow", role: "supervisor" },
  cost: { icon: IconChartBar, group: "follow", role: "supervisor" },
  providers: { icon: IconCloud, group: "setUp", role: "admin" },
  servers: { icon: IconPlug, group: "setUp", role: "admin" },
  prices: { icon: IconTag, group: "setUp", role: "admin" },
} as const;

export type Section = keyof typeof sections;

export const { listPath, newPath, editPath } = pathsUnder("/ai");
