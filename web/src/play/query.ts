import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import { ask, connection, type Routes } from "../api";
import { messageOf } from "../ui/notice";

export interface Query<Answer> {
  /** The answer to the present request, once it has come. */
  answer: ReadonlySignal<Answer | undefined>;
  /** The last answer, which may be to an earlier request. It keeps the page from flickering. */
  latest: ReadonlySignal<Answer | undefined>;
  error: ReadonlySignal<string>;
}

/** Asks kelpie whenever the request changes, and gives up the request before. */
export function query<R extends keyof Routes>(route: R, request: () => Routes[R][0] | undefined): Query<Routes[R][1]> {
  const present = computed<string | undefined>(() => JSON.stringify(request()));
  const last = signal<{ asked?: string; answer?: Routes[R][1]; error?: string }>({});
  effect(() => {
    const asked = present.value;
    if (asked === undefined) return;
    void connection.value;
    const superseded = new AbortController();
    void ask(route, JSON.parse(asked) as Routes[R][0], superseded.signal)
      .then(
        (answer) => ({ answer }),
        (error: unknown) => ({ error: messageOf(error) }),
      )
      .then((outcome) => superseded.signal.aborted || (last.value = { asked, ...outcome }));
    return () => superseded.abort();
  });
  const outcome = computed(() => (last.value.asked === present.value ? last.value : {}));
  return {
    answer: computed(() => outcome.value.answer),
    latest: computed(() => last.value.answer),
    error: computed(() => outcome.value.error ?? ""),
  };
}
