export function Solution() {
  return null;
}
