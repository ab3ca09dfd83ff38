export function ReplayPanel() {
  return null;
}
