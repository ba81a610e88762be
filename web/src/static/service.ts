import { Calls, type Listener, type Setup, type ToPage, type ToWorker } from "./messages";

const secondsOfPatience = 10;

const crashed = "kelpie has failed in this browser, so there is no result. Your work is kept.";
const outOfMemory = "This browser has too little memory for the job, so there is no result. Your work is kept.";
const silent = "kelpie did not answer and had to be ended, so there is no result. Your work is kept.";

/** kelpie in a worker, which starts with the first call, and anew with the first after a crash. */
export class Service {
  private worker?: Worker;
  private readonly calls = new Calls((call) => this.post(call));
  /** The page starts them, as a worker in Firefox may freeze when it starts others. */
  private readonly helpers = new Map<number, Service>();
  private watchdog?: number;

  constructor(
    private readonly script: string,
    private readonly setup: Setup,
  ) {}

  /** Returns what cancels the call. The listener hears no more then. */
  call(route: string, request: string, listener: Listener): () => void {
    this.worker ??= this.start();
    return this.calls.make(route, request, listener);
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

  /** Ends the worker and its helpers, which frees their memory. No listener hears of it. */
  end(): void {
    this.calmDown();
    this.calls.abandon();
    for (const id of this.helpers.keys()) this.dismissHelper(id);
    this.worker?.terminate();
    this.worker = undefined;
  }

  private start(): Worker {
    const worker = new Worker(this.script);
    worker.onmessage = ({ data }: MessageEvent<ToPage>) => {
      if (worker === this.worker) this.hear(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.worker) this.fail(crashed);
    };
    worker.postMessage(this.setup);
    return worker;
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private hear(message: ToPage): void {
    switch (message.kind) {
      case "answer":
      case "end":
        return this.calls.hear(message);
      case "call":
        return this.callHelper(message.id, message.route, message.request);
      case "cancel":
        return this.dismissHelper(message.id);
      case "pong":
        return this.calmDown();
      case "crash":
        return this.fail(message.isOutOfMemory ? outOfMemory : crashed);
    }
  }

  private callHelper(id: number, route: string, request: string): void {
    const helper = new Service(this.script, { ...this.setup, helpers: 0 });
    this.helpers.set(id, helper);
    helper.call(route, request, {
      answer: (json) => this.post({ kind: "answer", id, json }),
      end: (error) => {
        this.dismissHelper(id);
        this.post({ kind: "end", id, error });
      },
    });
  }

  private dismissHelper(id: number): void {
    this.helpers.get(id)?.end();
    this.helpers.delete(id);
  }

  private calmDown(): void {
    clearInterval(this.watchdog);
    this.watchdog = undefined;
  }

  private fail(error: string): void {
    const listeners = this.calls.abandon();
    this.end();
    for (const listener of listeners) listener.end(error);
  }
}
