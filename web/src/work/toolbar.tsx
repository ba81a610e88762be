export function ProblemToolbar() {
  return null;
}
