// What the three kinds of document hold.

export interface Problem {
  /** Popeye's text, which carries all fields. */
  text: string;
  played?: Played;
}

/** Moves that the user has played on the board, which are not yet part of the problem. */
export interface Played {
  lines?: PlayedLine[];
  game?: PlayedGame;
}

/** A line of a solution. The start names its twin, and an empty move is the pass before a threat or set play. */
export interface PlayedLine {
  start: string;
  moves: string[];
  isTry?: boolean;
}

/** A game that is to become a proof game. The array is empty outside Chess960. */
export interface PlayedGame {
  condition: string;
  array: string;
  namesArray: boolean;
  moves: string;
}

export interface Entry extends Problem {
  /** It stays the same when the entry is edited or moved. */
  key: string;
  /** What a search looks through. It holds while the text has this fingerprint. */
  index?: { fingerprint: string; words: string };
}

/** The results of its tests are no steps of its history, and so are stored apart, by collection/results.ts. */
export interface Collection {
  name: string;
  entries: Entry[];
}

export interface Game {
  /** The user may give it one. */
  name?: string;
  game: string;
  fen: string;
  options: string[];
  condition: string;
  pieces: string[];
  /** They are spelt by their squares. */
  moves: string[];
  /** The side that kelpie plays. */
  opponent: "white" | "black" | "none";
}

export interface Contents {
  problem: Problem;
  collection: Collection;
  game: Game;
}

export type Kind = keyof Contents;
