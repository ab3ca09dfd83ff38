export function CommentRules() {
  return null;
}
