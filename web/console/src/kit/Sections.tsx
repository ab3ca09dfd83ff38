import type { ComponentType, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Navigate, Route, Routes } from "react-router";
import { atLeast, useMe } from "../api";
import { Page, usePhone } from "../ui";
import { AreaContext, pathsUnder, type SectionPlace } from "./area";
import classes from "./area.module.css";
import { Navigation } from "./Navigation";

interface Props<Section extends string> {
  /** The area's address, and the name of its texts: `title`, `groups.GROUP`, and under each section `title`, `about`, `add`, `empty` and `emptyHint`. */
  name: keyof Texts;
  sections: Record<Section, SectionPlace>;
  screens: Record<Section, ComponentType>;
  /** Stands at the top of every screen. */
  notice?: ReactNode;
  /** A query, with its ?, that stays in the address from one section to another. */
  search?: string;
}

/** An area made of sections, with the navigation among those that the user may open. */
export function Sections<Section extends string>({ name, sections, screens, notice, search = "" }: Props<Section>) {
  const text = useTranslation(name).t as unknown as (key: string) => string;
  const me = useMe();
  const phone = usePhone();
  const bare = pathsUnder(`/${name}`);
  const paths = { ...bare, path: bare.path + search, listPath: (section: string) => bare.listPath(section) + search };
  const allowed = Object.entries<SectionPlace>(sections).filter(([, { role }]) => atLeast(me, role));
  const navigation = <Navigation allowed={allowed} />;
  const home = phone ? (
    <Page title={text("title")}>
      {notice}
      {navigation}
    </Page>
  ) : (
    allowed[0] && <Navigate to={paths.listPath(allowed[0][0])} replace />
  );
  return (
    <AreaContext value={{ ...paths, sections, text, notice }}>
      <div className={classes.area}>
        {!phone && (
          <div className={classes.side}>
            <div className={classes.sideTitle}>{text("title")}</div>
            {navigation}
          </div>
        )}
        <Routes>
          <Route index element={home} />
          {allowed.map(([section]) => {
            const Screen: ComponentType = screens[section as Section];
            return <Route key={section} path={`${section}/*`} element={<Screen />} />;
          })}
          <Route path="*" element={<Navigate to={paths.path} replace />} />
        </Routes>
      </div>
    </AreaContext>
  );
}
