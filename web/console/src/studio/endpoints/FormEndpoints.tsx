export function FormEndpoints() {
  return null;
}
