// The way to kelpie's API, which docs/reference/api.md describes. Each part of the page adds its routes to Routes.

import { batch, signal } from "@preact/signals";

export interface Rule {
  kind: "condition" | "attribute" | "piece" | "game";
  name: string;
  spellings: string[];
  about: string;
}

/** The content is in base64. */
export interface StoredFile {
  name: string;
  content: string;
}

export interface About {
  program: string;
  rules: Rule[];
  given?: StoredFile;
  /** False in the static build, which has no engine and no files. */
  installed: boolean;
}

/** A problem in Popeye's language, and the side from which it is seen. */
export interface Typed {
  text: string;
  turned?: boolean;
}

export interface Ticket {
  job: string;
}

export interface News<Item> {
  over: boolean;
  stage: string;
  done: number;
  tasks: number;
  found: number;
  rows: number;
  items?: Item[];
}

/** The request and the answer of each route. */
export interface Routes {
  about: [object, About];
  stop: [Ticket & { forget?: boolean }, object];
}

/** Carries a request to kelpie, be that a server or workers in this browser. */
export type Transport = (route: string, request: object, signal?: AbortSignal) => Promise<Response>;

/** It grows each time that kelpie answers again after it was gone. An effect that reads it asks again then. */
export const connection = signal(0);
export const isReconnecting = signal(false);

const millisecondsBetweenTries = 700;

function post(route: string, request: object, signal?: AbortSignal): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  return fetch(`api/v1/${route}`, { method: "POST", headers, body: JSON.stringify(request), signal });
}

let reconnection = Promise.resolve();

/** Waits until the server answers again. All who wait share one series of tries. */
function reconnect(): Promise<void> {
  if (!isReconnecting.peek()) reconnection = tryUntilAnswered();
  return reconnection;
}

async function tryUntilAnswered(): Promise<void> {
  isReconnecting.value = true;
  do await new Promise((resolve) => setTimeout(resolve, millisecondsBetweenTries));
  while (!(await post("about", {}).catch(() => undefined))?.ok);
  batch(() => {
    isReconnecting.value = false;
    connection.value++;
  });
}

/** A request that finds no server waits for it, and is then sent once more. */
let transport: Transport = async (route, request, signal) => {
  try {
    return await post(route, request, signal);
  } catch (error) {
    if (signal?.aborted) throw error;
    await reconnect();
    return post(route, request, signal);
  }
};

export function setTransport(other: Transport): void {
  transport = other;
}

export async function ask<R extends keyof Routes>(
  route: R,
  request: Routes[R][0],
  signal?: AbortSignal,
): Promise<Routes[R][1]> {
  const response = await transport(route, request, signal);
  const answer = (await response.json()) as Routes[R][1] & { error?: string };
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** Yields the news of a job until it is over. kelpie stops a job that nobody watches. */
export async function* watch<Item>(job: string): AsyncGenerator<News<Item>> {
  const response = await transport("watch", { job });
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  const read = () =>
    reader.read().catch(() => {
      void ask("about", {}); // finds out whether kelpie has gone
      throw new Error("kelpie was stopped before it had finished.");
    });
  let rest = "";
  for (let part = await read(); !part.done; part = await read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop()!;
    for (const line of lines) {
      const news = JSON.parse(line) as News<Item> & { error?: string };
      if (news.error) throw new Error(news.error);
      yield news;
    }
  }
}
