// Runs cmd/kelpie-wasm in a worker. The build puts Go's wasm_exec.js before this.

import type { Order, Reply, Setup } from "./messages";
import { Service } from "./service";

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
/** Go writes its last words through this. */
declare const fs: { writeSync(file: number, bytes: Uint8Array): number };

/** What the Go program finds under the global name host. */
interface Host {
  megabytes: number;
  helpers: number;
  serve(call: (id: number, route: string, request: string) => void, cancel: (id: number) => void): void;
  answer(id: number, json: string): void;
  end(id: number, error?: string): void;
  /** Returns what ends the helper. */
  callHelper(route: string, request: string, answer: (json: string) => void, end: (error?: string) => void): () => void;
}

const reply = (message: Reply) => postMessage(message);

/** The orders that have come before the program is ready. */
const early: Order[] = [];
let obey = (order: Order): void => void early.push(order);

let isOutOfMemory = false;
const reportCrash = () => reply({ kind: "crash", isOutOfMemory });

function hostFor(setup: Setup): Host {
  return {
    megabytes: setup.megabytes,
    helpers: setup.helpers,
    serve(call, cancel) {
      // Go has to return from this call before it takes another.
      queueMicrotask(() => {
        obey = (order) => {
          if (order.kind === "call") call(order.id, order.route, order.request);
          else if (order.kind === "cancel") cancel(order.id);
          else reply({ kind: "pong" });
        };
        early.forEach(obey);
      });
    },
    answer: (id, json) => reply({ kind: "answer", id, json }),
    end: (id, error) => reply({ kind: "end", id, error }),
    callHelper(route, request, answer, end) {
      const helper = new Service({ ...setup, helpers: 0 });
      helper.call(route, request, { answer, end });
      return () => helper.end();
    },
  };
}

function listenToLastWords(): void {
  const write = fs.writeSync.bind(fs);
  fs.writeSync = (file, bytes) => {
    isOutOfMemory ||= new TextDecoder().decode(bytes).includes("out of memory");
    return write(file, bytes);
  };
}

/** Returns only if the program has crashed. */
async function run(setup: Setup): Promise<void> {
  Object.assign(globalThis, { host: hostFor(setup) });
  listenToLastWords();
  const go = new Go();
  await go.run(await WebAssembly.instantiate(setup.module, go.importObject));
}

onmessage = (first: MessageEvent<Setup>) => {
  onmessage = ({ data }: MessageEvent<Order>) => obey(data);
  run(first.data).then(reportCrash, reportCrash);
};
