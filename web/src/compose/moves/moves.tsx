export function Moves() {
  return null;
}
