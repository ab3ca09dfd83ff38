/** Go's message.Content, as far as a browser draws it. */
export interface Content {
  text?: string;
  header?: string;
  footer?: string;
  media?: Media;
  buttons?: Button[];
  list?: boolean;
  listLabel?: string;
  link?: Link;
  cards?: Card[];
  location?: Place;
  pix?: Pix;
  contacts?: Contact[];
  reaction?: string;
  quote?: string;
}

export interface Media {
  kind: string;
  url?: string;
  filename?: string;
}

export interface Button {
  id: string;
  title: string;
  description?: string;
}

export interface Link {
  url: string;
  title: string;
}

export interface Card {
  title: string;
  text?: string;
  imageUrl?: string;
  buttons?: Button[];
  link?: Link;
}

export interface Place {
  latitude: number;
  longitude: number;
  name?: string;
  address?: string;
}

export interface Pix {
  code: string;
  order?: { item: string; cents: number; merchant: string };
}

export interface Contact {
  name: string;
  phone?: string;
  email?: string;
}
