// Opening a file. Its entries are shown as they come, but become a document only when all are there.

import { batch, computed, signal } from "@preact/signals";
import { ask } from "../api";
import { Job } from "../job";
import type { Collection, Entry } from "../work/content";
import { newCollection, view } from "../work/session";
import { newId } from "../work/tabs";
import { guarded } from "../work/waiting";
import { fingerprintOf } from "./fingerprint";
import { keepResults } from "./results";
import { pack, type CodePage, type Converted, type Preview } from "./routes";

export interface Opening {
  file: File;
  encoding?: string;
  /** It is for the entries that state none. */
  stipulation?: string;
  /** It is told the id of the new collection. */
  onOpened?(id: string): void;
}

/** What the user should know of the file from which a collection was made. */
export interface Remarks {
  collection: string;
  opening: Opening;
  lost: string[];
  refused: number;
  unstated: number;
}

export const loading = new Job<Preview | Converted>();
const underWay = signal<Opening | undefined>(undefined);
export const refusal = signal("");
export const remarks = signal<Remarks | undefined>(undefined);
export const codePageQuestion = signal<{ opening: Opening; choices: CodePage[] } | undefined>(undefined);

function indexed(key: string, text: string, words: string): Entry {
  const entry: Entry = { key, text };
  entry.index = { fingerprint: fingerprintOf(entry), words };
  return entry;
}

const outlines = new WeakMap<Preview, Entry>();

function outlineOf(preview: Preview): Entry {
  if (!outlines.has(preview)) outlines.set(preview, indexed(newId(), preview.outline, preview.words));
  return outlines.get(preview)!;
}

const previewsIn = (items: (Preview | Converted)[]) => items.filter((item) => "outline" in item);
const previewCount = computed(() => previewsIn(loading.items.value).length);

/** The file that is being opened, as far as it has been read. It can be looked at, but its entries are not whole. */
export const arriving = computed<Collection | undefined>(() => {
  const name = underWay.value?.file.name;
  if (name === undefined) return undefined;
  return { name, entries: previewCount.value > 0 ? previewsIn(loading.items.peek()).map(outlineOf) : [] };
});

export async function openFile(opening: Opening): Promise<void> {
  const { file, encoding, stipulation } = opening;
  let choices: CodePage[] | undefined;
  const done = loading.start(async () => {
    const answer = await ask("load", { name: file.name, packed: await pack(file), encoding, stipulation });
    choices = answer.codePages;
    if (choices) throw new Error("its code page is not known");
    return answer;
  });
  batch(() => {
    view.value = "Collection";
    underWay.value = opening;
    refusal.value = "";
    codePageQuestion.value = undefined;
  });
  await guarded(done);
  if (underWay.peek() !== opening) return;
  batch(() => {
    if (choices) codePageQuestion.value = { opening, choices };
    else if (loading.news.peek()?.over && !loading.error.peek()) finish(opening);
    else refusal.value = `${file.name} was not opened: ${loading.error.peek() || "kelpie did not read it to the end"}.`;
    cancelOpening();
  });
}

export function cancelOpening(): void {
  underWay.value = undefined;
  loading.drop();
}

function finish(opening: Opening): void {
  const previews = previewsIn(loading.items.peek());
  const converted = loading.items.peek().filter((item): item is Converted => !("outline" in item));
  const texts = converted.flatMap(({ text }) => text ?? []);
  const entries = previews.map((preview, i) => indexed(outlineOf(preview).key, texts[i]!, preview.words));
  const { id } = newCollection({ name: opening.file.name, entries });
  const refused = previews.flatMap(({ fault }, i) =>
    fault
      ? [{ text: texts[i]!, tests: [{ verdict: "refused", detail: fault, record: "", found: 0, intended: 0 }] }]
      : [],
  );
  void keepResults(id, refused);
  const lost = converted.flatMap((item) => item.lost ?? []);
  const unstated = previews.filter((preview) => preview.unstated).length;
  remarks.value = { collection: id, opening, lost, refused: refused.length, unstated };
  opening.onOpened?.(id);
}

// A browser would leave the page to show a file that is dropped on it.
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", async (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0 || event.defaultPrevented) return;
  event.preventDefault();
  for (const file of files) {
    await openFile({ file });
    if (refusal.peek() || codePageQuestion.peek()) return;
  }
});
