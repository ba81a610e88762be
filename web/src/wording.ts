export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Makes a sentence of one of kelpie's clauses. */
export function sentence(clause: string | undefined): string {
  if (!clause) return "";
  // The capital would turn a move such as a7-a8, or the label of a twin, into something else.
  const text = /^[a-z]{2,}\b|^a /.test(clause) ? capital(clause) : clause;
  return /[.!?#+=]$/.test(text) ? text : `${text}.`;
}

/** Writes 10000 as 10,000. */
export function numeral(count: number): string {
  return count.toLocaleString("en");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${numeral(count)} ${count === 1 ? one : many}`;
}
