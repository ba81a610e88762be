export function Retro() {
  return null;
}
