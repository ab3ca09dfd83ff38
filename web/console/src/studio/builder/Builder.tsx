export default function Builder(_: { name: string }) {
  return null;
}
