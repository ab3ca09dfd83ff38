import type { Content, Place } from "../../shared/content";

export interface Config {
  title?: string;
  greeting?: string;
  color?: string;
  language?: string;
  limits: { textLength: number; uploadBytes: number };
}

/** A logged-in user, for whom the site vouches with the hash. */
export interface User {
  id: string;
  name?: string;
  hash: string;
}

export interface Item {
  id: string;
  /** Absent until the message is stored. */
  seq?: number;
  /** "in" is the visitor's. */
  direction: "in" | "out";
  clientId?: string;
  author?: "bot" | "agent" | "human";
  content: Content;
  at: string;
}

export interface Page {
  items: Item[];
  /** Nothing is missing up to this seq. */
  cursor: number;
  more: boolean;
}

export interface Draft {
  text?: string;
  choice?: string;
  fileId?: string;
  location?: Place;
}

export type Receipt = "delivered" | "read";
