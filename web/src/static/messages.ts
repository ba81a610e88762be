// What passes between a worker and the one who has started it.

/** The first message to a worker. */
export interface Setup {
  module: WebAssembly.Module;
  /** The address of the worker's own script, by which it starts its helpers. */
  script: string;
  /** The memory for the tables of all its jobs, and the number of helpers for a long one. */
  megabytes: number;
  helpers: number;
}

export type Order =
  { kind: "call"; id: number; route: string; request: string } | { kind: "cancel"; id: number } | { kind: "ping" };

export type Reply =
  | { kind: "answer"; id: number; json: string }
  | { kind: "end"; id: number; error?: string }
  | { kind: "pong" }
  | { kind: "crash"; isOutOfMemory: boolean };

/** Hears the answers of a call, and then its end. */
export interface Listener {
  answer(json: string): void;
  end(error?: string): void;
}
