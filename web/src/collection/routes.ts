import type { StoredFile } from "../api";
import { storedFileOf } from "../files";
import type { Problem } from "../work/content";
import type { Test } from "./results";

/** Enough of an entry of a file to draw it and to search for it. */
export interface Preview {
  outline: string;
  words: string;
  fault?: string;
  unstated?: boolean;
}

/** The whole of an entry. These follow the previews, in the same order. It has no text if only a loss is told. */
export interface Converted {
  text?: string;
  lost?: string[];
}

export interface CodePage {
  name: string;
  label: string;
  sample: string;
}

export interface Card {
  authors?: string[];
  heading?: string[];
  board?: string;
  stipulation: string;
  count?: string;
  caption?: string[];
  keywords?: string[];
  comments?: string[];
  solution?: string;
  fault?: string;
  problems: number;
  unread?: { text: string; format: string };
}

export interface Saved extends StoredFile {
  lost: string[];
}

export interface Layout {
  first: number;
  solutions: string;
  paper: string;
  colour: boolean;
}

interface Packed {
  packed: string;
}

declare module "../api" {
  interface Routes {
    load: [Packed & { name: string; encoding?: string; stipulation?: string }, Ticket & { codePages?: CodePage[] }];
    split: [{ text: string; format?: string }, { texts: string[]; lost: string[] }];
    cards: [{ texts: string[] }, { items: Card[] }];
    words: [Packed, { items: string[] }];
    check: [Packed & { seconds: number; single: boolean; reworded: boolean }, Ticket];
    save: [Packed & { format: string }, Saved];
    column: [Packed & Layout & { tests: Pick<Test, "verdict" | "found" | "intended">[][] }, Ticket];
  }
}

/** Compresses a file, as a large collection would not fit into a request. */
export async function pack(file: Blob): Promise<string> {
  const packed = await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return (await storedFileOf(new File([packed], "The collection"))).content;
}

export function packTexts(entries: readonly Problem[]): Promise<string> {
  return pack(new Blob([JSON.stringify(entries.map(({ text }) => text))]));
}
