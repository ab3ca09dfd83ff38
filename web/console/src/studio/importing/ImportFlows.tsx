export function ImportFlows() {
  return null;
}
