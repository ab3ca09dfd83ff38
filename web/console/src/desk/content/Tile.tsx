import { type Icon, IconExternalLink } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { webURL } from "../../../../shared/text";
import css from "./content.module.css";

interface Props {
  icon: Icon;
  title: string;
  children?: ReactNode;
  /** A page that the tile opens. Anything but http(s) is ignored. */
  href?: string;
  end?: ReactNode;
}

/** An icon beside a title and a few details: the look of whatever is not text or a picture. */
export function Tile({ icon: Glyph, title, children, href, end }: Props) {
  const url = webURL(href, location.href);
  const inside = (
    <>
      <span className={css.symbol}>
        <Glyph size={20} />
      </span>
      <span className={css.lines}>
        <strong>{title}</strong>
        {children}
      </span>
      {end ?? (url && <IconExternalLink size={16} className={css.end} />)}
    </>
  );
  if (!url) return <div className={css.tile}>{inside}</div>;
  return (
    <a className={css.tile} href={url} target="_blank" rel="noopener noreferrer">
      {inside}
    </a>
  );
}
