// What the three kinds of document hold.

export interface Problem {
  /** Popeye's text, which carries all fields. */
  text: string;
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
