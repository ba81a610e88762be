// The fields of a problem, as kelpie reads them from its text and writes them into it.

import type { Item } from "../../ui/controls";
import type { Choice } from "../../ui/rules/lists";
import type { Fault } from "../state";

export interface Stipulation {
  sign: string;
  /** It is empty if only the sign can say what is asked. */
  play: string;
  aim: string;
  square: string;
  moves: number;
  exact: boolean;
  intro: number;
  back: number;
}

export interface Change {
  kind: string;
  from?: string;
  to?: string;
  side?: string;
  attributes?: string[];
  piece?: string;
  old?: string;
  symmetry?: string;
  sign?: string;
  conditions?: Choice[];
}

export interface Twin {
  continued?: boolean;
  changes: Change[];
  remarks?: string[];
  /** The text of a twin that has a fault. */
  unread?: string;
}

/** A list has an item on each line. The intended solution is `solution`, and the number of solutions `solutions`. */
export type Credit =
  | "authors"
  | "title"
  | "source"
  | "issue"
  | "number"
  | "date"
  | "award"
  | "tourney"
  | "judges"
  | "keywords"
  | "comments"
  | "solutions"
  | "solution"
  | `other:${string}`;

export interface Fields {
  text: string;
  stipulation: Stipulation;
  conditions: Choice[];
  options: Partial<Record<string, string>>;
  castlings: { side: string; wing: string; rook: string; allowed: boolean }[];
  lastStep: string;
  doubleSteps: string[];
  twins: Twin[];
  twinCaptions: string[];
  zeroPosition: boolean;
  symmetries: Item[];
  units: Item[];
  ownPieces: Item[];
  credits: Record<Credit, string>;
  fault?: Fault;
  locked?: string;
}

/** What is left out stays as it is. */
export interface Changes {
  stipulation?: Partial<Stipulation>;
  conditions?: Choice[];
  /** Null takes an option away. */
  options?: Record<string, string | null>;
  castlings?: Record<string, boolean>;
  lastStep?: string;
  twins?: Twin[];
  zeroPosition?: boolean;
  credits?: Partial<Record<Credit, string>>;
}

declare module "../../api" {
  interface Routes {
    form: [Typed, Fields];
    fill: [Typed & Changes, Fields];
    stipulation: [Typed & { sign: string; changes?: Partial<Stipulation> }, Stipulation];
  }
}
