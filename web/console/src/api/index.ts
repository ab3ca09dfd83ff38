export { api, ok, type Schema } from "./client";
export { type Attendant, type Presence, useDesk } from "./desk";
export { atLeast, type Me, type Role, useMe } from "./me";
export { isProblem, Problem, problemMessage } from "./problem";
