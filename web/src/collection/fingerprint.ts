import type { Problem } from "../work/content";

const known = new WeakMap<Problem, string>();

/** Tells one text of an entry from another, by its length and two hashes of 32 bits. */
export function fingerprintOf(entry: Problem): string {
  if (!known.has(entry)) known.set(entry, hash(entry.text));
  return known.get(entry)!;
}

function hash(text: string): string {
  let [a, b] = [0xdeadbeef, 0x41c6ce57];
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    a = Math.imul(a ^ code, 2654435761);
    b = Math.imul(b ^ code, 1597334677);
    b ^= b >>> 15;
  }
  return [text.length, a >>> 0, b >>> 0].map((part) => part.toString(36)).join(".");
}
