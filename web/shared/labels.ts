export type Language = "pt" | "en";

const en = {
  image: "Image",
  video: "Video",
  audio: "Audio",
  document: "Document",
  sticker: "Sticker",
  location: "Location",
  openMap: "Open the map",
  options: "Options",
  previous: "Previous card",
  next: "Next card",
  pix: "Pay with Pix",
  pixHint: "Paste this code in your bank's app",
  copy: "Copy Pix code",
  copied: "Code copied",
  copyByHand: "Selected: copy it now",
};

const pt: Labels = {
  image: "Imagem",
  video: "Vídeo",
  audio: "Áudio",
  document: "Documento",
  sticker: "Figurinha",
  location: "Localização",
  openMap: "Abrir o mapa",
  options: "Opções",
  previous: "Cartão anterior",
  next: "Próximo cartão",
  pix: "Pague com Pix",
  pixHint: "Cole este código no app do seu banco",
  copy: "Copiar código Pix",
  copied: "Código copiado",
  copyByHand: "Selecionado: copie agora",
};

/** The words that drawing a message needs. */
export type Labels = typeof en;
export const labels: Record<Language, Labels> = { en, pt };
