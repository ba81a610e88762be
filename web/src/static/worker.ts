// Runs cmd/kelpie-wasm in a worker. The build puts Go's wasm_exec.js before this.

import { Calls, type Setup, type ToPage, type ToWorker } from "./messages";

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

const reply = (message: ToPage) => postMessage(message);
const helpers = new Calls(reply);

/** The messages that have come before the program is ready. */
const early: ToWorker[] = [];
let obey = (message: ToWorker): void => void early.push(message);

let isOutOfMemory = false;
const reportCrash = () => reply({ kind: "crash", isOutOfMemory });

function hostFor(setup: Setup): Host {
  return {
    megabytes: setup.megabytes,
    helpers: setup.helpers,
    serve(call, cancel) {
      // Go has to return from this call before it takes another.
      queueMicrotask(() => {
        obey = (message) => {
          if (message.kind === "call") call(message.id, message.route, message.request);
          else if (message.kind === "cancel") cancel(message.id);
          else if (message.kind === "ping") reply({ kind: "pong" });
          else helpers.hear(message);
        };
        early.forEach(obey);
      });
    },
    answer: (id, json) => reply({ kind: "answer", id, json }),
    end: (id, error) => reply({ kind: "end", id, error }),
    callHelper: (route, request, answer, end) => helpers.make(route, request, { answer, end }),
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
  onmessage = ({ data }: MessageEvent<ToWorker>) => obey(data);
  run(first.data).then(reportCrash, reportCrash);
};
