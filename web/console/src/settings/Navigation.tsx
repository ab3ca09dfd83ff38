import { IconChevronRight } from "@tabler/icons-react";
import { NavLink } from "react-router";
import { listPath, type Section, sections } from "./sections";
import classes from "./settings.module.css";
import { useT } from "./texts";

/** A column beside the page, or on a phone a page of its own. */
export function Navigation({ allowed }: { allowed: Section[] }) {
  const t = useT();
  const groups = [...new Set(allowed.map((section) => sections[section].group))];
  return (
    <nav aria-label={t("title")} className={classes.navigation}>
      {groups.map((group) => (
        <div key={group}>
          <div className={classes.group}>{t(`groups.${group}`)}</div>
          <ul aria-label={t(`groups.${group}`)}>
            {allowed
              .filter((section) => sections[section].group === group)
              .map((section) => {
                const Mark = sections[section].icon;
                return (
                  <li key={section}>
                    <NavLink to={listPath(section)} className={`${classes.link} mantine-focus-auto`}>
                      <Mark size={18} aria-hidden />
                      {t(`${section}.title`)}
                      <IconChevronRight size={16} aria-hidden className={classes.onward} />
                    </NavLink>
                  </li>
                );
              })}
          </ul>
        </div>
      ))}
    </nav>
  );
}
