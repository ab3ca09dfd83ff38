const shade = (color: string) => `var(--mantine-color-${color}-5)`;

export const restColor = shade("gray");
const colors = ["var(--accent)", ...["orange", "indigo", "lime", "pink", "cyan", "yellow"].map(shade)];

/** How many series a chart can tell apart. */
export const maxSeries = colors.length;

export const colorAt = (place: number) => colors[place] ?? restColor;

export const resolverColors = { flow: "var(--accent)", agent: shade("grape"), people: shade("orange") };
