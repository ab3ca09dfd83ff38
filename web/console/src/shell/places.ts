import {
  type Icon,
  IconActivityHeartbeat,
  IconAddressBook,
  IconBellRinging,
  IconChartHistogram,
  IconMessages,
  IconServer2,
  IconSettings,
  IconSitemap,
  IconSparkles,
  IconSpeakerphone,
  IconTemplate,
} from "@tabler/icons-react";
import type { Role } from "../api";

/** What the navigation offers, to whom. A name is also its address and the key of its text. */
export const places = [
  { name: "desk", Mark: IconMessages, role: "attendant" },
  { name: "live", Mark: IconActivityHeartbeat, role: "supervisor" },
  { name: "reports", Mark: IconChartHistogram, role: "supervisor" },
  { name: "contacts", Mark: IconAddressBook, role: "supervisor" },
  { name: "campaigns", Mark: IconSpeakerphone, role: "supervisor" },
  { name: "notices", Mark: IconBellRinging, role: "supervisor" },
  { name: "templates", Mark: IconTemplate, role: "supervisor" },
  { name: "studio", Mark: IconSitemap, role: "admin" },
  { name: "ai", Mark: IconSparkles, role: "supervisor" },
  { name: "system", Mark: IconServer2, role: "admin" },
  { name: "settings", Mark: IconSettings, role: "supervisor" },
] as const satisfies { name: string; Mark: Icon; role: Role }[];
