export function BlockForm(_: { name: string }) {
  return null;
}
