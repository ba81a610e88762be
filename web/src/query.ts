// Asking kelpie about work that keeps changing. An answer that comes too late is dropped.

import { computed, effect, signal } from "@preact/signals";
import { ask, connection, type Routes } from "./api";
import { messageOf, notifyError } from "./ui/notice";

type RequestOf<R extends keyof Routes> = Routes[R][0];
type AnswerOf<R extends keyof Routes> = Routes[R][1];

/**
 * Waits for an answer from within an effect, which returns the result: the work is then given up when the effect runs
 * again. An effect of signals also runs again when kelpie is back after a stop.
 */
export function awaitInEffect<Answer>(
  work: (superseded: AbortSignal) => Promise<Answer>,
  onAnswer: (answer: Answer) => void,
  onError: (error: unknown) => void = notifyError,
): () => void {
  void connection.value;
  const superseded = new AbortController();
  work(superseded.signal).then(
    (answer) => superseded.signal.aborted || onAnswer(answer),
    (error: unknown) => superseded.signal.aborted || onError(error),
  );
  return () => superseded.abort();
}

/** This is awaitInEffect for one request. */
export function askInEffect<R extends keyof Routes>(
  route: R,
  request: RequestOf<R>,
  onAnswer: (answer: AnswerOf<R>) => void,
  onError?: (error: unknown) => void,
): () => void {
  return awaitInEffect((superseded) => ask(route, request, superseded), onAnswer, onError);
}

/** kelpie's answer to a request that is made of signals. Nothing is asked while the request is undefined. */
export class Query<R extends keyof Routes> {
  private readonly last = signal<{ asked?: string; answer?: AnswerOf<R>; error?: string }>({});
  private readonly isFresh = computed(() => this.last.value.asked === JSON.stringify(this.request()));
  /** The last answer, which may be to an earlier request. It only keeps the page from flickering. */
  readonly latest = computed(() => this.last.value.answer);
  /** The answer to the present request, once it has come. */
  readonly answer = computed(() => (this.isFresh.value ? this.latest.value : undefined));
  readonly error = computed(() => (this.isFresh.value ? (this.last.value.error ?? "") : ""));

  constructor(
    private readonly route: R,
    private readonly request: () => RequestOf<R> | undefined,
  ) {}

  /** Asks at each change, until the function that it returns is called. */
  readonly follow = (): (() => void) => {
    if (!this.isFresh.peek()) this.last.value = {};
    return effect(() => {
      const request = this.request();
      if (!request) return;
      const asked = JSON.stringify(request);
      return askInEffect(
        this.route,
        request,
        (answer) => (this.last.value = { asked, answer }),
        (error) => (this.last.value = { asked, error: messageOf(error) }),
      );
    });
  };
}

/** Makes a query that is always followed, and that asks again only if the request has another content. */
export function query<R extends keyof Routes>(route: R, request: () => RequestOf<R> | undefined): Query<R> {
  const json = computed<string | undefined>(() => JSON.stringify(request()));
  const followed = new Query(route, () => (json.value ? (JSON.parse(json.value) as RequestOf<R>) : undefined));
  followed.follow();
  return followed;
}
