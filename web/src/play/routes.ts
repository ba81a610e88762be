// The routes of kelpie's API that the view Play uses.

import type { Game } from "../work/content";

export type Side = "white" | "black";
export type Match = Pick<Game, "game" | "fen" | "options" | "condition" | "pieces" | "moves">;

/** What is clicked: a square, a man in hand, a man that is offered as a choice, or a button. */
export interface Target {
  square?: string;
  hand?: string;
  man?: string;
  button?: string;
}

/** A click ends a move, or asks for one of the next. */
export interface Click extends Target {
  move?: string;
  ask?: string;
  next?: Click[];
}

export interface Standing {
  moves: string[];
  movers: Side[];
  score: string[];
  board: string;
  fen: string;
  pgn: string;
  toMove: Side;
  over: boolean;
  status: string;
  facts: string[];
  legal: { spelling: string; text: string }[];
  clicks: Click;
  hands?: Record<Side, { man: string; count: number }[]>;
  figures: Record<string, string>;
}

export interface GameOption {
  name: string;
  about: string;
  control: "switch" | "choice" | "number" | "text";
  values: string[];
  usual: string;
  ofPosition: boolean;
}

export interface ListedGame {
  name: string;
  title: string;
  about: string;
  isChess: boolean;
  options: GameOption[];
}

export interface GameDraft {
  game: string;
  fen: string;
  options: string[];
  condition: string;
  fairies: { piece: string; replaces: string }[];
}

export interface GameMan {
  letter: string;
  name: string;
  move: string;
  white: string;
  black: string;
  diagram: string;
}

export interface GameRules {
  about: string;
  changes: string[];
  conditions: { printed: string; summary: string; paragraphs: string[] }[];
  defaults: string[];
  men: GameMan[];
}

export interface TableAnswer {
  report?: string;
  caveats?: string[];
  tallies?: { toMove: string; wins: number; draws: number; losses: number; longest: number; fen: string }[];
  values?: { spelling: string; value: string }[];
}

declare module "../api" {
  interface Routes {
    games: [object, { games: ListedGame[] }];
    newgame: [GameDraft, { match: Match; board: string; notes: string[] }];
    problemgame: [Typed, GameDraft];
    gamerules: [Match, GameRules];
    play: [Match & { turned?: boolean; opponent?: string; seconds?: number }, Standing];
    midmove: [Match & { turned: boolean; clicks: Target[] }, { board: string }];
    table: [Match & { material?: string }, TableAnswer];
  }
}
