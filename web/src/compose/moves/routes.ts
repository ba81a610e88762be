import type { PlayedGame, PlayedLine } from "../../work/content";
import type { Row } from "../solution/routes";

/** A legal move. It has no `from` if it puts a unit on the board, and no `to` either if it is a pass. */
export interface Move {
  spelling: string;
  text: string;
  from: string;
  to: string;
  afterPass?: boolean;
}

export interface Position {
  board: string;
  count: string;
  caption: string;
  status: string;
  legal: Move[];
}

export interface Entered extends Position {
  starts: { key: string; label: string }[];
  /** These two are those of the request, as far as they can be played. */
  at: PlayedLine;
  lines: PlayedLine[];
  faults: string[];
  hasTries: boolean;
  /** The nodes of the rows count in the places. */
  rows: Row[];
  places: PlayedLine[] | null;
  current: number;
  solution: string;
}

export interface Bench extends Position {
  game: PlayedGame;
  at: number;
  halfMoves: string[];
  slips: string[];
  problem: string;
  stipulation: string;
  themes: { name: string; title: string }[];
}

export type Answer = "yes" | "no" | "not settled";

export interface Rival {
  game: string;
  differs: "order" | "route" | "idea" | "array" | "length";
}

/** What is known of a game up to one of its half-moves. */
export interface Tested {
  ply: number;
  sound: Answer;
  unique: Answer;
  shortest: Answer;
  determinesArray?: Answer;
  rivals?: Rival[];
}

export interface Demands {
  /** The half-moves to add, or 0 for versions. */
  depth: number;
  changes: number;
  most: number;
  theme: string;
  needed: boolean;
}

/** The last item of a search has only its ending. */
export interface Find {
  game?: PlayedGame;
  text?: string;
  themes?: string[];
  ending?: "enough" | "exhausted" | "stopped";
}

declare module "../../api" {
  interface Routes {
    moves: [Typed & { lines: PlayedLine[]; at: PlayedLine }, Entered];
    typedmoves: [Typed & { moves: string; start: string }, { lines: PlayedLine[]; left: string[] }];
    workbench: [{ game: PlayedGame; turned?: boolean; at?: number; cut?: boolean; play?: string }, Bench];
    writtengame: [Typed & { solution: string }, PlayedGame];
    arrays: [object, { arrays: string[] }];
    survey: [{ game: PlayedGame; known: number; rivals: string[]; seconds: number }, Ticket];
    soundgames: [Demands & { game: PlayedGame }, Ticket];
  }
}
