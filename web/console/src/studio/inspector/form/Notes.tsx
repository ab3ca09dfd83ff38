import { IconAlertCircle, IconAlertTriangle } from "@tabler/icons-react";
import type { Finding } from "../../builder/store";
import { Declare } from "../fields/Declare";
import css from "../inspector.module.css";
import { useFindings } from "./findings";
import type { Name } from "./scope";

export function Notes({ findings, id }: { findings: Finding[]; id?: string }) {
  if (findings.length === 0) return null;
  const distinct = [...new Map(findings.map((finding) => [finding.message, finding])).values()];
  return (
    <ul id={id} className={css.notes}>
      {distinct.map(({ message, level, variable }) => {
        const Mark = level === "error" ? IconAlertCircle : IconAlertTriangle;
        return (
          <li key={message} data-level={level}>
            <Mark size={14} aria-hidden />
            <span>
              {message} <Declare name={variable} />
            </span>
          </li>
        );
      })}
    </ul>
  );
}

/** What was found here, and fits no field inside. */
export function NotesOn({ name }: { name?: Name }) {
  return <Notes findings={useFindings(name)} />;
}
