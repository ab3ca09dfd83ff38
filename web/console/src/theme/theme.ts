import { type CSSVariablesResolver, createTheme } from "@mantine/core";

const font = '"Inter Variable", system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';

export const theme = createTheme({
  primaryColor: "brand",
  primaryShade: { light: 7, dark: 7 },
  black: "#16211f",
  // biome-ignore format: a row for each scale
  colors: {
    brand: ["#e9f7f5", "#d2efeb", "#a6dfd8", "#74cdc3", "#45b9ad", "#1fa598", "#0f8f84", "#0a7a71", "#08655e", "#07504b"],
    gray: ["#f6f7f6", "#eff1f0", "#e5e8e7", "#dadedd", "#c8cecc", "#a3adaa", "#667370", "#4a5653", "#323d3a", "#1e2826"],
    dark: ["#e3e9e7", "#bcc6c3", "#93a09d", "#687572", "#36413f", "#2b3533", "#212a28", "#19201f", "#131918", "#0d1211"],
  },
  fontFamily: font,
  fontSizes: { xs: "0.75rem", sm: "0.875rem", md: "0.875rem", lg: "1rem", xl: "1.125rem" },
  headings: {
    fontFamily: font,
    fontWeight: "620",
    sizes: {
      h1: { fontSize: "1.375rem", lineHeight: "1.3" },
      h2: { fontSize: "1.0625rem", lineHeight: "1.35" },
      h3: { fontSize: "0.9375rem", lineHeight: "1.4" },
      h4: { fontSize: "0.875rem", lineHeight: "1.4" },
    },
  },
  spacing: { xs: "0.5rem", sm: "0.75rem", md: "1rem", lg: "1.5rem", xl: "2rem" },
  radius: { xs: "0.25rem", sm: "0.375rem", md: "0.5rem", lg: "0.75rem", xl: "1rem" },
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  components: {
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
    Badge: { defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 560, lts: 0 } },
    Button: { defaultProps: { fw: 560 } },
    Menu: { defaultProps: { shadow: "md" } },
    Modal: { defaultProps: { centered: true, radius: "lg", overlayProps: { backgroundOpacity: 0.45 } } },
    Popover: { defaultProps: { shadow: "md" } },
    Table: { defaultProps: { verticalSpacing: "sm", horizontalSpacing: "md" } },
    Tooltip: { defaultProps: { openDelay: 300, fz: "xs" } },
  },
});

const shared = {
  "--mantine-color-dimmed": "var(--muted)",
  "--mantine-color-error": "var(--bad)",
  "--mantine-color-anchor": "var(--accent)",
  "--mantine-color-yellow-light": "var(--warn-soft)",
  "--mantine-color-yellow-light-color": "var(--warn)",
  "--mantine-color-red-light": "var(--bad-soft)",
  "--mantine-color-red-light-color": "var(--bad)",
  "--mantine-color-green-light": "var(--good-soft)",
  "--mantine-color-green-light-color": "var(--good)",
};

const dark = {
  ...shared,
  "--mantine-color-brand-light": "var(--selected)",
  "--mantine-color-brand-light-color": "var(--accent)",
  "--mantine-color-gray-light": "var(--line)",
};

/** Makes Mantine's own colours those of tokens.css. */
export const cssVariables: CSSVariablesResolver = () => ({ variables: {}, light: shared, dark });
