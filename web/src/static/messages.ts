// What passes between the page and a worker.

/** The first message to a worker. */
export interface Setup {
  module: WebAssembly.Module;
  /** The memory for the tables of all its jobs, and the number of helpers for a long one. */
  megabytes: number;
  helpers: number;
}

/** The page calls kelpie in a worker, and a worker calls its helpers through the page. */
export type Call = { kind: "call"; id: number; route: string; request: string } | { kind: "cancel"; id: number };

export type Result = { kind: "answer"; id: number; json: string } | { kind: "end"; id: number; error?: string };

export type ToWorker = Call | Result | { kind: "ping" };

export type ToPage = Call | Result | { kind: "pong" } | { kind: "crash"; isOutOfMemory: boolean };

/** Hears the answers of a call, and then its end. */
export interface Listener {
  answer(json: string): void;
  end(error?: string): void;
}

/** The calls that wait for their end. */
export class Calls {
  private readonly listeners = new Map<number, Listener>();
  private count = 0;

  constructor(private readonly post: (call: Call) => void) {}

  /** Returns what cancels the call. The listener hears no more then. */
  make(route: string, request: string, listener: Listener): () => void {
    const id = ++this.count;
    this.listeners.set(id, listener);
    this.post({ kind: "call", id, route, request });
    return () => {
      if (this.listeners.delete(id)) this.post({ kind: "cancel", id });
    };
  }

  hear(result: Result): void {
    const listener = this.listeners.get(result.id);
    if (result.kind === "answer") return listener?.answer(result.json);
    this.listeners.delete(result.id);
    listener?.end(result.error);
  }

  /** Forgets all calls, and returns their listeners. */
  abandon(): Listener[] {
    const listeners = [...this.listeners.values()];
    this.listeners.clear();
    return listeners;
  }
}
