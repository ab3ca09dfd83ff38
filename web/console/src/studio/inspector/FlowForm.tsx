export function FlowForm() {
  return null;
}
