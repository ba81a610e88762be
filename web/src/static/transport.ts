import type { Transport } from "../api";
import type { Setup } from "./messages";
import { Service } from "./service";

/** These routes keep nothing and never search, so they have a worker that no search can hold up or bring down. */
const quickRoutes = new Set([
  "about",
  "read",
  "edit",
  "diagram",
  "open",
  "save",
  "retroStep",
  "searchChoices",
  "drawVersion",
  "takeVersion",
]);

/** Phones end a page that takes much memory, and only some browsers say how much there is. */
function resources(): Pick<Setup, "megabytes" | "helpers"> {
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory;
  const isSmall = matchMedia("(pointer: coarse)").matches || (gigabytes !== undefined && gigabytes < 8);
  return { megabytes: isSmall ? 192 : 768, helpers: Math.min(navigator.hardwareConcurrency, isSmall ? 4 : 12) };
}

/** Answers as the server does, from workers. */
export function workerTransport(module: WebAssembly.Module, script: string): Transport {
  const setup = { module, script, ...resources() };
  const quick = new Service(setup);
  const searching = new Service(setup);
  return (route, request, signal) => {
    if (quickRoutes.has(route)) return once(quick, route, request, signal);
    if (route === "watch") return Promise.resolve(stream(searching, route, request));
    if (route === "stop") searching.demandAnswer();
    signal?.addEventListener("abort", () => searching.demandAnswer(), { once: true });
    return once(searching, route, request, signal);
  };
}

function once(service: Service, route: string, request: object, signal?: AbortSignal): Promise<Response> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = service.call(route, JSON.stringify(request), {
      answer: (json) => resolve(new Response(json)),
      end(error) {
        signal?.removeEventListener("abort", abort);
        if (error) resolve(new Response(JSON.stringify({ error })));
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
