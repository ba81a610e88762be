export function Themes() {
  return null;
}
