// The transport to kelpie serve, which may be stopped and started again while the page is open.

import { batch, signal } from "@preact/signals";

/** It grows each time that kelpie answers again after it was gone. An effect that reads it asks again then. */
export const connection = signal(0);
export const isReconnecting = signal(false);

const millisecondsBetweenTries = 700;
const millisecondsBetweenChecks = 3000;

/** The server's name for its present run. A new run has forgotten all jobs. */
let run: string | null | undefined;
let reconnection = Promise.resolve();

const runOf = (response: Response) => response.headers.get("Kelpie-Run");
const knock = () => fetch("icon.svg", { method: "HEAD" }).catch(() => undefined);

/** A request that finds no server waits for it, and is then sent once more. */
export async function serverTransport(route: string, request: object, signal?: AbortSignal): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  const post = () =>
    fetch(`api/v1/${route}`, { method: "POST", headers, body: JSON.stringify(request), signal }).catch(() =>
      signal?.throwIfAborted(),
    );
  const response = (await post()) ?? (await reconnect().then(post));
  if (!response) throw new Error("kelpie did not answer. Please try again.");
  if (run === undefined) watchServer(response);
  return response;
}

/** An idle page, too, finds out that the server has gone, or is another. */
function watchServer(first: Response): void {
  run = runOf(first);
  setInterval(() => document.hidden || checkServer(), millisecondsBetweenChecks);
  addEventListener("focus", checkServer);
}

export async function checkServer(): Promise<void> {
  if (run === undefined || isReconnecting.peek()) return;
  const response = await knock();
  if (!response) await reconnect();
  else if (runOf(response) !== run) resume(response);
}

/** Waits until the server answers again. All who wait share one series of tries. */
function reconnect(): Promise<void> {
  if (!isReconnecting.peek()) reconnection = tryUntilAnswered();
  return reconnection;
}

async function tryUntilAnswered(): Promise<void> {
  isReconnecting.value = true;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, millisecondsBetweenTries));
    const response = await knock();
    if (response) return resume(response);
  }
}

function resume(response: Response): void {
  if (run !== undefined) run = runOf(response);
  batch(() => {
    isReconnecting.value = false;
    connection.value++;
  });
}
