import type { Icon } from "@tabler/icons-react";
import { createContext, type ReactNode, use } from "react";
import type { Role } from "../api";

/** Where a section stands in its area's navigation, and for whom. */
export interface SectionPlace {
  icon: Icon;
  group: string;
  role: Role;
}

export function pathsUnder(path: string) {
  return {
    path,
    listPath: (section: string) => `${path}/${section}`,
    newPath: (section: string) => `${path}/${section}/new`,
    // Not /settings/queues/NAME, since a queue may be called "new".
    editPath: (section: string, id: string) => `${path}/${section}/edit/${encodeURIComponent(id)}`,
  };
}

interface Area extends ReturnType<typeof pathsUnder> {
  sections: Record<string, SectionPlace>;
  /** One of the area's own texts, such as SECTION.title. */
  text(key: string): string;
  notice?: ReactNode;
}

export const AreaContext = createContext<Area | null>(null);

export function useArea(): Area {
  const area = use(AreaContext);
  if (!area) throw new Error("useArea is for screens inside <Sections>");
  return area;
}
