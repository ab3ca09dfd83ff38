// In order: every browser also claims to be the later ones.
const browsers = { Edge: /Edg/, Opera: /OPR/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const systems = {
  iOS: /iPhone|iPad/,
  Android: /Android/,
  Windows: /Windows/,
  macOS: /Macintosh/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

/** What a person would call the sender of a User-Agent header. */
export function deviceOf(userAgent: string): { name: string; mobile: boolean } {
  const names = [browsers, systems].flatMap(
    (kinds) => Object.entries(kinds).find(([, sign]) => sign.test(userAgent))?.[0] ?? [],
  );
  return { name: names.join(" · ") || userAgent, mobile: /Mobile|Android/.test(userAgent) };
}
