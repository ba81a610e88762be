export function Text() {
  return null;
}
