export interface Verdict {
  label: string;
  status: "complete" | "restricted" | "partial" | "refused" | "searching";
  solutions: number;
  count: string;
  search: string;
  isInterrupted: boolean;
}

/** A word with a node leads to a position. */
export interface Word {
  text: string;
  node?: number;
}

export interface Row {
  index: number;
  kind: "twin" | "phase" | "note" | "key" | "try" | "refutation" | "play";
  depth: number;
  words: Word[];
  fold?: "open" | "closed";
}

/** The verdicts of a search, and one page of its rows. */
export interface Sheet {
  verdict: Verdict;
  verdicts: Verdict[] | null;
  total: number;
  rows: Row[];
}

export interface Step {
  board: string;
  count: string;
  text: string;
  /** These two are -1 if there is none. */
  parent: number;
  child: number;
  /** The node that stands for this one where equal variations are merged. */
  printed: number;
}

declare module "../../api" {
  interface Routes {
    solve: [Typed & { seconds: number; wait: number; short: true; variations: boolean }, Ticket & { sheet?: Sheet }];
    sheet: [Ticket & { from: number; toggled: number[] }, Sheet];
    step: [Ticket & { node: number; turned: boolean }, Step];
    print: [Ticket & Typed & { form: "text" | "latex" | "intention" }, { text: string }];
  }
}
