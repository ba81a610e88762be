// The way to kelpie's API, which docs/reference/api.md describes. Each part of the page adds its routes to Routes.

import { checkServer, serverTransport } from "./server";

export { connection, isReconnecting } from "./server";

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

let transport: Transport = serverTransport;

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
      void checkServer();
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
