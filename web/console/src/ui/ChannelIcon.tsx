import { IconBrandInstagram, IconBrandWhatsapp, IconMessageCircle } from "@tabler/icons-react";
import { useT } from "../texts";

const looks = {
  whatsapp: { Mark: IconBrandWhatsapp, color: "#1da851" },
  instagram: { Mark: IconBrandInstagram, color: "#dd4a8b" },
  webchat: { Mark: IconMessageCircle, color: "#4586e6" },
};

export function ChannelIcon({ type, size = 16 }: { type: string; size?: number }) {
  const t = useT();
  const known = type === "whatsapp" || type === "instagram" ? type : "webchat";
  const { Mark, color } = looks[known];
  return <Mark size={size} color={color} style={{ strokeWidth: 2 }} role="img" aria-label={t(`channels.${known}`)} />;
}
