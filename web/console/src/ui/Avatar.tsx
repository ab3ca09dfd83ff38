import { IconUser } from "@tabler/icons-react";
import type { CSSProperties } from "react";
import type { Presence } from "../api";
import { ChannelIcon } from "./ChannelIcon";
import { PresenceDot } from "./PresenceDot";
import classes from "./ui.module.css";

const hues = [20, 55, 95, 150, 190, 235, 275, 320];

function initialsOf(name: string): string {
  const letters = name.split(/\s+/).flatMap((word) => word.match(/\p{L}/u) ?? []);
  return (letters.length > 1 ? `${letters[0]}${letters.at(-1)}` : (letters[0] ?? "")).toUpperCase();
}

interface Props {
  name?: string;
  size?: number;
  /** A mark in the corner: a user's presence, or the type of a customer's channel. */
  presence?: Presence;
  channel?: string;
}

/** Initials, on a colour that the name decides. */
export function Avatar({ name = "", size = 36, presence, channel }: Props) {
  const hue = hues[[...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % hues.length];
  return (
    <span className={classes.avatar} style={{ "--size": `${size}px`, "--hue": hue } as CSSProperties}>
      <span aria-hidden>{initialsOf(name) || <IconUser size={size / 2} display="block" />}</span>
      {(presence || channel) && (
        <span className={classes.corner}>
          {presence ? <PresenceDot presence={presence} /> : <ChannelIcon type={channel ?? ""} size={13} />}
        </span>
      )}
    </span>
  );
}
