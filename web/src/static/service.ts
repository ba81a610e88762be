import type { Listener, Order, Reply, Setup } from "./messages";

const secondsOfPatience = 10;

const crashed = "kelpie has failed in this browser, so there is no result. Your work is kept.";
const outOfMemory = "This browser has too little memory for the job, so there is no result. Your work is kept.";
const silent = "kelpie did not answer and had to be ended, so there is no result. Your work is kept.";

/** kelpie in a worker, which starts with the first call, and anew with the first after a crash. */
export class Service {
  private worker?: Worker;
  private readonly listeners = new Map<number, Listener>();
  private calls = 0;
  private watchdog?: number;

  constructor(private readonly setup: Setup) {}

  /** Returns what cancels the call. The listener hears no more then. */
  call(route: string, request: string, listener: Listener): () => void {
    const id = ++this.calls;
    this.worker ??= this.start();
    this.listeners.set(id, listener);
    this.post({ kind: "call", id, route, request });
    return () => {
      if (this.listeners.delete(id)) this.post({ kind: "cancel", id });
    };
  }

  /** Ends the worker unless it shows soon that it still listens. */
  demandAnswer(): void {
    if (!this.worker || this.watchdog) return;
    this.post({ kind: "ping" });
    // Ticks are counted, as the clock also runs while a phone sleeps.
    let ticks = 0;
    this.watchdog = setInterval(() => {
      ticks++;
      if (ticks > secondsOfPatience) this.fail(silent);
    }, 1000);
  }

  /** Ends the worker, which frees its memory. No listener hears of it. */
  end(): void {
    this.calmDown();
    this.listeners.clear();
    this.worker?.terminate();
    this.worker = undefined;
  }

  private start(): Worker {
    const worker = new Worker(this.setup.script);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker === this.worker) this.hear(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.worker) this.fail(crashed);
    };
    worker.postMessage(this.setup);
    return worker;
  }

  private post(order: Order): void {
    this.worker?.postMessage(order);
  }

  private hear(reply: Reply): void {
    switch (reply.kind) {
      case "answer":
        return this.listeners.get(reply.id)?.answer(reply.json);
      case "end":
        this.listeners.get(reply.id)?.end(reply.error);
        this.listeners.delete(reply.id);
        return;
      case "pong":
        return this.calmDown();
      case "crash":
        return this.fail(reply.isOutOfMemory ? outOfMemory : crashed);
    }
  }

  private calmDown(): void {
    clearInterval(this.watchdog);
    this.watchdog = undefined;
  }

  private fail(error: string): void {
    const listeners = [...this.listeners.values()];
    this.end();
    for (const listener of listeners) listener.end(error);
  }
}
