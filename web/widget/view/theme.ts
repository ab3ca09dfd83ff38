type RGB = number[];

const white: RGB = [255, 255, 255];
const black: RGB = [0, 0, 0];
/** The backgrounds, in frame.css, on which coloured text is hardest to read. */
const lightBubble: RGB = [241, 242, 245];
const darkBubble: RGB = [42, 45, 53];
/** WCAG AA for text. */
const readable = 4.5;

function luminance(color: RGB): number {
  const [r = 0, g = 0, b = 0] = color.map((v) => (v <= 10 ? v / 3294.6 : ((v / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(a: RGB, b: RGB): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** The nearest shade of color, going towards extreme, that can be read on background. */
function readableShade(color: RGB, extreme: RGB, background: RGB): RGB {
  for (let share = 0; share < 1; share += 0.04) {
    const shade = color.map((v, i) => Math.round(v + ((extreme[i] ?? 0) - v) * share));
    if (contrast(shade, background) >= readable) return shade;
  }
  return extreme;
}

/** Colours in newer notations, such as oklch(), stay in them when computed; a canvas converts any. */
function toRGB(computed: string): RGB {
  if (computed.startsWith("rgb")) return (computed.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
  const canvas = document.createElement("canvas").getContext("2d");
  if (!canvas) return black;
  canvas.fillStyle = computed;
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

/** Derives the palette from the brand's colour, which frame.css leaves in root's `color`. */
export function paint(root: HTMLElement, dark: boolean): void {
  const accent = toRGB(getComputedStyle(root).color);
  const palette = {
    "--accent": accent,
    "--on-accent": contrast(accent, white) >= readable ? white : black,
    "--accent-ink": dark ? readableShade(accent, white, darkBubble) : readableShade(accent, black, lightBubble),
  };
  root.classList.toggle("dark", dark);
  for (const [name, color] of Object.entries(palette)) root.style.setProperty(name, `rgb(${color.join()})`);
}
