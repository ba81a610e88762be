import { signal } from "@preact/signals";
import { ask } from "../api";
import type { Entry } from "../work/content";
import { fingerprintOf } from "./fingerprint";
import { packTexts } from "./routes";

/** The letters that Unicode does not part into a letter and an accent. */
const plainLetters: Record<string, string> = { ł: "l", ø: "o", đ: "d", ð: "d", ß: "ss", æ: "ae", œ: "oe", ı: "i" };

function fold(text: string): string {
  const bare = text.normalize("NFD").replaceAll(/\p{M}/gu, "").toLowerCase();
  return bare.replaceAll(/[łøđðßæœı]/g, (letter) => plainLetters[letter]!);
}

/** The words of entries, by fingerprint. */
type Words = ReadonlyMap<string, string>;

/** These are of entries that were added or edited since their file was read. */
const askedWords = signal<Words>(new Map());
const folded = new WeakMap<Entry, string>();

function wordsOf(entry: Entry): string | undefined {
  if (folded.has(entry)) return folded.get(entry);
  const fingerprint = fingerprintOf(entry);
  const words = entry.index?.fingerprint === fingerprint ? entry.index.words : askedWords.value.get(fingerprint);
  if (words !== undefined) folded.set(entry, ` ${fold(words)} `);
  return folded.get(entry);
}

export function lackingWords(entries: Entry[]): Entry[] {
  return entries.filter((entry) => wordsOf(entry) === undefined);
}

export async function askWords(entries: Entry[], signal: AbortSignal): Promise<Words> {
  const { items } = await ask("words", { packed: await packTexts(entries) }, signal);
  return new Map(entries.map((entry, i) => [fingerprintOf(entry), items[i]!]));
}

export function keepWords(words: Words): void {
  askedWords.value = new Map([...askedWords.peek(), ...words]);
}

/** Each word of the query must be in the entry, or begin a word of its verdict. */
export function matcherOf(query: string): (entry: Entry, verdict: string) => boolean {
  const terms = fold(query)
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(bounded);
  return (entry, verdict) =>
    terms.every((term) => ` ${verdict}`.includes(` ${term}`) || wordsOf(entry)?.includes(term));
}

/** Who seeks #2 wants neither h#2 nor #20. */
function bounded(term: string): string {
  if (!/[#=]/.test(term)) return term;
  return /\d$/.test(term) ? ` ${term} ` : ` ${term}`;
}
