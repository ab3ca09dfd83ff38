import { ActionIcon, CopyButton } from "@mantine/core";
import {
  IconAd2,
  IconCheck,
  IconCircleDashed,
  IconCopy,
  IconForms,
  IconLink,
  IconMapPin,
  IconQrcode,
  IconShare3,
  IconShoppingCart,
  IconUser,
} from "@tabler/icons-react";
import type { Button, Card, Contact, Link, Pix, Place } from "../../../../shared/content";
import { webURL } from "../../../../shared/text";
import { useT } from "../texts";
import { money } from "../wording";
import css from "./content.module.css";
import { MediaView } from "./MediaView";
import { RichText } from "./RichText";
import type { OrderLine, Shown } from "./shown";
import { Tile } from "./Tile";

/** The options that the customer was offered. They are not the attendant's to tap. */
export function Options({ buttons, link, label }: { buttons?: Button[]; link?: Link; label?: string }) {
  const t = useT();
  if (!buttons?.length && !link) return null;
  return (
    <>
      {label && <div className={css.footer}>{label}</div>}
      <ul className={css.options} aria-label={t("content.options")}>
        {buttons?.map(({ id, title, description }) => (
          <li key={`${id} ${title}`}>
            {title}
            {description && <small>{description}</small>}
          </li>
        ))}
        {link && (
          <li>
            <a href={webURL(link.url)} target="_blank" rel="noopener noreferrer">
              {link.title} ↗
            </a>
          </li>
        )}
      </ul>
    </>
  );
}

export function Cards({ cards }: { cards: Card[] }) {
  return (
    <div className={css.cards}>
      {cards.map((card, index) => (
        <div key={index} className={css.card}>
          {card.imageUrl && <MediaView media={{ kind: "image", url: card.imageUrl }} />}
          <strong>{card.title}</strong>
          {card.text && <RichText text={card.text} />}
          <Options buttons={card.buttons} link={card.link} />
        </div>
      ))}
    </div>
  );
}

/** No map is embedded: that would tell a third party where the customer is. */
export function PlaceTile({ place: { latitude, longitude, name, address } }: { place: Place }) {
  const t = useT();
  const map = `https://www.google.com/maps/search/?api=1&query=${encodeURIComponent(`${latitude},${longitude}`)}`;
  return (
    <Tile icon={IconMapPin} title={name || t("kind.location")} href={map}>
      <span>{address || `${latitude.toFixed(5)}, ${longitude.toFixed(5)}`}</span>
    </Tile>
  );
}

export function ContactTile({ contact: { name, phone, email } }: { contact: Contact }) {
  return (
    <Tile icon={IconUser} title={name}>
      {phone && <span>{phone}</span>}
      {email && <span>{email}</span>}
    </Tile>
  );
}

export function PixTile({ pix: { code, order } }: { pix: Pix }) {
  const t = useT();
  const copier = (
    <CopyButton value={code}>
      {({ copied, copy }) => (
        <ActionIcon variant="subtle" color="gray" aria-label={t("content.copyPix")} onClick={copy}>
          {copied ? <IconCheck size={16} /> : <IconCopy size={16} />}
        </ActionIcon>
      )}
    </CopyButton>
  );
  return (
    <Tile icon={IconQrcode} title={order ? `Pix · ${money(order.cents / 100, "BRL")}` : "Pix"} end={copier}>
      {order && <span>{`${order.item} · ${order.merchant}`}</span>}
      <span className={css.code}>{code}</span>
    </Tile>
  );
}

function Pairs({ pairs }: { pairs: [string, string][] }) {
  return (
    <dl className={css.pairs}>
      {pairs.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Answers({ answers }: { answers: [string, string][] }) {
  const t = useT();
  return (
    <>
      <Tile icon={IconForms} title={t("content.answers")} />
      <Pairs pairs={answers} />
    </>
  );
}

export function Order({ lines }: { lines: OrderLine[] }) {
  const t = useT();
  const total = lines.reduce((sum, line) => sum + line.quantity * line.price, 0);
  return (
    <>
      <Tile icon={IconShoppingCart} title={t("kind.order")}>
        <span>{money(total, lines[0]?.currency ?? "")}</span>
      </Tile>
      <Pairs pairs={lines.map((l) => [`${l.quantity} × ${l.product}`, money(l.quantity * l.price, l.currency)])} />
    </>
  );
}

const originIcons = {
  story: IconCircleDashed,
  mention: IconCircleDashed,
  share: IconShare3,
  ad: IconAd2,
  link: IconLink,
};

export function Origin({ origin: { kind, title, url } }: { origin: NonNullable<Shown["origin"]> }) {
  const t = useT();
  return (
    <Tile icon={originIcons[kind]} title={t(`origin.${kind}`)} href={webURL(url)}>
      {title && <span>{title}</span>}
    </Tile>
  );
}
