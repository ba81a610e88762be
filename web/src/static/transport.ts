import type { Ticket, Transport } from "../api";
import type { Setup } from "./messages";
import { Service } from "./service";

// These routes never search, so they have workers that no search can hold up or bring down.
// Those of a collection may take seconds. Any other route goes to the worker of the searches.
const editingRoutes = [
  ..."about read edit paste fen diagram men fairies suggest form fill stipulation lists conditions".split(" "),
  ..."retroStep searchChoices drawVersion takeVersion".split(" "),
];
const collectionRoutes = "open load save split cards words column".split(" ");

/** Phones end a page that takes much memory, and only some browsers say how much there is. */
function resources(): Pick<Setup, "megabytes" | "helpers"> {
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory;
  const isSmall = matchMedia("(pointer: coarse)").matches || (gigabytes !== undefined && gigabytes < 8);
  return { megabytes: isSmall ? 192 : 768, helpers: Math.min(navigator.hardwareConcurrency, isSmall ? 4 : 12) };
}

/** Answers as the server does, from workers. */
export function workerTransport(module: WebAssembly.Module, script: string): Transport {
  const setup = { module, ...resources() };
  const editing = new Service(script, setup);
  const collecting = new Service(script, setup);
  const searching = new Service(script, setup);
  /** A job is known only to the worker that has started it. */
  const collectionJobs = new Set<string>();

  function serviceOf(route: string, { job }: Partial<Ticket>): Service {
    if (job) return collectionJobs.has(job) ? collecting : searching;
    if (editingRoutes.includes(route)) return editing;
    return collectionRoutes.includes(route) ? collecting : searching;
  }

  return async (route, request, signal) => {
    const service = serviceOf(route, request);
    if (route === "watch") return stream(service, route, request);
    if (service === searching) {
      if (route === "stop") searching.demandAnswer();
      signal?.addEventListener("abort", () => searching.demandAnswer(), { once: true });
    }
    const json = await once(service, route, request, signal);
    const job = service === collecting && (JSON.parse(json) as Partial<Ticket>).job;
    if (job) collectionJobs.add(job);
    return new Response(json);
  };
}

function once(service: Service, route: string, request: object, signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = service.call(route, JSON.stringify(request), {
      answer: resolve,
      end(error) {
        signal?.removeEventListener("abort", abort);
        if (error) resolve(JSON.stringify({ error }));
      },
    });
    function abort(): void {
      cancel();
      reject(signal?.reason);
    }
    signal?.addEventListener("abort", abort);
  });
}

/** Each answer is a line. */
function stream(service: Service, route: string, request: object): Response {
  let cancel: () => void;
  const lines = new ReadableStream<string>({
    start(controller) {
      cancel = service.call(route, JSON.stringify(request), {
        answer: (json) => controller.enqueue(`${json}\n`),
        end(error) {
          if (error) controller.enqueue(`${JSON.stringify({ error })}\n`);
          controller.close();
        },
      });
    },
    cancel: () => cancel(),
  });
  return new Response(lines.pipeThrough(new TextEncoderStream()));
}
