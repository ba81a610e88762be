export function AddToCollection() {
  return null;
}
