import { IconChevronRight } from "@tabler/icons-react";
import { NavLink } from "react-router";
import { type SectionPlace, useArea } from "./area";
import classes from "./area.module.css";

/** A column beside the page, or on a phone a page of its own. */
export function Navigation({ allowed }: { allowed: [string, SectionPlace][] }) {
  const { text, listPath } = useArea();
  const groups = [...new Set(allowed.map(([, { group }]) => group))];
  return (
    <nav aria-label={text("title")} className={classes.navigation}>
      {groups.map((group) => (
        <div key={group}>
          <div className={classes.group}>{text(`groups.${group}`)}</div>
          <ul aria-label={text(`groups.${group}`)}>
            {allowed
              .filter(([, place]) => place.group === group)
              .map(([section, { icon: Mark }]) => (
                <li key={section}>
                  <NavLink to={listPath(section)} className={`${classes.link} mantine-focus-auto`}>
                    <Mark size={18} aria-hidden />
                    {text(`${section}.title`)}
                    <IconChevronRight size={16} aria-hidden className={classes.onward} />
                  </NavLink>
                </li>
              ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}
