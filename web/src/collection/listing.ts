// Which entries the view shows: those of the search and the chosen verdict, a page at a time.

import { batch, computed, effect, signal } from "@preact/signals";
import { awaitInEffect } from "../query";
import type { Entry } from "../work/content";
import { collection } from "../work/session";
import { arriving } from "./opening";
import { resultsOf, testsOf, type Results, type Test } from "./results";
import { askWords, keepWords, lackingWords, matcherOf } from "./search";
import { verdictOf } from "./verdicts";

export interface Listed {
  entry: Entry;
  number: number;
  tests: Test[];
  verdict: string;
}

export const pageSize = 24;

export const query = signal("");
export const onlyVerdict = signal("");
export const selection = signal<ReadonlySet<string>>(new Set());
/** The key of the card that is to get the focus. */
export const sought = signal("");
const chosenPage = signal(0);

/** The open collection, unless a file that is being opened is shown in its place. */
export const shownDoc = computed(() => (arriving.value ? undefined : collection.value));
export const content = computed(() => arriving.value ?? collection.value?.content.value);
const entries = computed(() => content.value?.entries ?? []);
const results = computed<Results>(() => (shownDoc.value ? resultsOf(shownDoc.value.key.value).value : new Map()));

export const all = computed(() =>
  entries.value.map((entry, i): Listed => {
    const tests = testsOf(entry, results.value);
    return { entry, number: i + 1, tests, verdict: verdictOf(tests) };
  }),
);

export const found = computed(() => {
  const [matches, only] = [matcherOf(query.value), onlyVerdict.value];
  return all.value.filter(({ entry, verdict }) => (!only || verdict === only) && matches(entry, verdict));
});

export const selected = computed(() => all.value.filter(({ entry }) => selection.value.has(entry.key)));
export const isNarrowed = computed(() => query.value.trim() !== "" || onlyVerdict.value !== "");
const pageCount = computed(() => Math.max(1, Math.ceil(found.value.length / pageSize)));
export const page = computed(() => Math.min(chosenPage.value, pageCount.value - 1));
export const onPage = computed(() => found.value.slice(page.value * pageSize, (page.value + 1) * pageSize));

export function turnTo(number: number): void {
  chosenPage.value = number;
}

export function narrow(text: string, verdict: string): void {
  batch(() => {
    query.value = text;
    onlyVerdict.value = verdict;
    chosenPage.value = 0;
  });
}

/** Turns to an entry and gives it the focus. A search that hides it is ended. */
export function reveal(key: string): void {
  const place = () => found.peek().findIndex(({ entry }) => entry.key === key);
  if (place() < 0) narrow("", "");
  turnTo(Math.max(0, Math.floor(place() / pageSize)));
  sought.value = key;
}

export function select(keys: string[], isSelected: boolean): void {
  const now = new Set(selection.peek());
  for (const key of keys) now[isSelected ? "add" : "delete"](key);
  selection.value = now;
}

const hasQuery = computed(() => query.value.trim() !== "");
const unsearched = computed(() => (hasQuery.value ? lackingWords(entries.value) : []));
export const isSearching = computed(() => unsearched.value.length > 0);

effect(() => {
  const lacking = unsearched.value;
  if (lacking.length === 0) return;
  return awaitInEffect((superseded) => askWords(lacking, superseded), keepWords);
});

// Another collection begins with no search. One that is typed while a file is read goes on when it is all there.
let wasArriving = false;
shownDoc.subscribe(() => {
  if (!wasArriving) narrow("", "");
  wasArriving = arriving.peek() !== undefined;
  selection.value = new Set();
});
