import { IconAlertTriangle, IconMailExclamation, IconTopologyStar3 } from "@tabler/icons-react";

export const sections = {
  map: { icon: IconTopologyStar3, group: "operation", role: "admin" },
  letters: { icon: IconMailExclamation, group: "operation", role: "admin" },
  alerts: { icon: IconAlertTriangle, group: "operation", role: "admin" },
} as const;

export const lettersPath = "/system/letters";
export const letterPath = (id: string) => `${lettersPath}/${encodeURIComponent(id)}`;
