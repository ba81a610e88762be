import { computed, effect, signal, untracked } from "@preact/signals";
import { ask, connection, type Routes } from "../../api";
import { messageOf } from "../../ui/notice";

/** kelpie's answer to a request that changes with the user's work. */
export class Reply<Route extends keyof Routes> {
  private readonly request;
  private readonly latest = signal<{ request: object; answer?: Routes[Route][1]; error?: string } | undefined>(
    undefined,
  );
  private readonly isFresh = computed(() => this.latest.value?.request === this.request.value);
  /** It may belong to the request before, and serves only to keep the page from flickering. */
  readonly last = computed(() => this.latest.value?.answer);
  readonly answer = computed(() => (this.isFresh.value ? this.last.value : undefined));
  readonly error = computed(() => (this.isFresh.value ? this.latest.value?.error : undefined));

  constructor(
    private readonly route: Route,
    request: () => Routes[Route][0] | undefined,
  ) {
    this.request = computed(request);
  }

  /** Asks at each change, until the function that it returns is called. */
  readonly follow = (): (() => void) => {
    if (!this.isFresh.peek()) this.latest.value = undefined;
    return effect(() => {
      void connection.value;
      const request = this.request.value;
      if (request) void untracked(() => this.send(request));
    });
  };

  private async send(request: Routes[Route][0]): Promise<void> {
    const outcome = await ask(this.route, request).then(
      (answer) => ({ answer }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    if (request === this.request.peek()) this.latest.value = { request, ...outcome };
  }
}
