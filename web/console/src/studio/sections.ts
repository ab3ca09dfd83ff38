import { IconForms, IconMessageCircleBolt, IconSitemap, IconTool } from "@tabler/icons-react";
import { pathsUnder } from "../kit/area";

/** Each is at /studio/ID, and has its texts under ID. */
export const sections = {
  flows: { icon: IconSitemap, group: "build", role: "admin" },
  comments: { icon: IconMessageCircleBolt, group: "build", role: "admin" },
  tools: { icon: IconTool, group: "connect", role: "admin" },
  endpoints: { icon: IconForms, group: "connect", role: "admin" },
} as const;

export type Section = keyof typeof sections;

export const { listPath, newPath, editPath } = pathsUnder("/studio");
