import type { ReactNode } from "react";
import type { Path } from "../../model/exits";
import { OfferCompletions } from "../expressions/completions";
import css from "../inspector.module.css";
import { PlaceFindings } from "./findings";
import { NotesOn } from "./Notes";
import { Within } from "./scope";

/** The pane's frame, for the part of the flow at a path. */
export function Form({ path, children }: { path: Path; children: ReactNode }) {
  return (
    <Within name={path}>
      <PlaceFindings>
        <OfferCompletions>
          <div className={css.form}>
            <div className={css.top}>
              <NotesOn />
            </div>
            {children}
          </div>
        </OfferCompletions>
      </PlaceFindings>
    </Within>
  );
}
