import { en as kit } from "../../kit/texts/en";
import { en as audit } from "./audit";
import { en as channels } from "./channels";
import { en as hours } from "./hours";
import { en as keys } from "./keys";
import { en as queues } from "./queues";
import { en as users } from "./users";
import { en as webhooks } from "./webhooks";

export const en = {
  ...kit,
  title: "Settings",
  groups: {
    service: "Service",
    team: "Team",
    system: "System",
  },
  roles: {
    attendant: "Attendant",
    attendantHint: "Answers the customers in their queues.",
    supervisor: "Supervisor",
    supervisorHint: "Also follows the team and steps into tickets.",
    admin: "Admin",
    adminHint: "Sees and changes everything.",
  },
  ...channels,
  ...queues,
  ...hours,
  ...users,
  replies: {
    title: "Canned replies",
    about: "Texts that attendants call up by typing / in a conversation.",
    add: "New reply",
    empty: "No canned replies yet",
    emptyHint: "Save what your team types every day, such as a greeting or your address.",
    shortcut: "Shortcut",
    shortcutHint: "What to type after the slash. It cannot be changed later.",
    text: "Text",
    textHint: "{name} becomes the customer’s first name, and {attendant} the attendant’s.",
    example: "E.g. Hello, {name}! I am {attendant}. How can I help?",
  },
  breaks: {
    title: "Breaks",
    about: "The reasons that an attendant can give for stepping away.",
    add: "New break",
    empty: "No named breaks yet",
    emptyHint: "Add some, such as lunch or a meeting, to see why somebody is away.",
    example: "Lunch",
  },
  ...keys,
  ...webhooks,
  ...audit,
  problems: {
    "bad-email": "This is not an email address.",
    "bad-name": "This name is too long, or has characters that are not allowed.",
    "bad-capacity": "Give a number from 0 to 1000.",
    "open-tickets": "It still has open tickets. Close or transfer them first.",
    "restricted-history":
      "Deleting this queue would reveal its past conversations. Keep it with no members, or lift the restriction first.",
  },
} as const;
