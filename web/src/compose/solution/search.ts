import { batch, effect, signal, untracked } from "@preact/signals";
import { ask } from "../../api";
import { Job } from "../../job";
import { messageOf } from "../../ui/notice";
import type { Sheet } from "./routes";

/** What a search was asked. Its result is shown only while the open problem has the same question. */
export interface Task {
  text: string;
  question: string;
  variations: boolean;
}

/** So long the answer to a request waits for the solution, which then needs no second request. */
const waitSeconds = 0.1;

/** A search for the solution, with the page of its result that is being read. */
export class Search {
  readonly job = new Job<never>();
  readonly task = signal<Task | undefined>(undefined);
  readonly sheet = signal<Sheet | undefined>(undefined);
  readonly from = signal(0);
  /** The rows that the user has folded or unfolded. */
  readonly toggled = signal<number[]>([]);
  private lastRequest: Promise<unknown> = Promise.resolve();
  private isLoading = false;
  private isBehind = false;

  constructor() {
    effect(() => {
      void [this.job.id.value, this.job.news.value, this.from.value, this.toggled.value];
      void untracked(() => this.load());
    });
  }

  start(task: Task, seconds: number): Promise<void> {
    const begin = async () => {
      // Requests go one by one, so that quick typing does not fill kelpie with searches that nobody wants.
      await this.lastRequest;
      if (this.task.peek() !== task) throw new Error("The problem has changed.");
      const { text, variations } = task;
      const request = ask("solve", { text, variations, seconds, wait: waitSeconds, short: true });
      this.lastRequest = request.catch(() => undefined);
      const answer = await request;
      if (this.task.peek() === task) this.sheet.value = answer.sheet;
      return answer;
    };
    return batch(() => {
      this.reset(task);
      return this.job.start(begin);
    });
  }

  /** Follows a search that was started before a reload, or before kelpie was out of reach. */
  resume(task: Task, job: string): Promise<void> {
    return batch(() => {
      this.reset(task);
      this.job.id.value = ""; // it may be the same job, which must not be stopped
      return this.job.start(() => Promise.resolve({ job }));
    });
  }

  drop(): void {
    batch(() => {
      this.reset(undefined);
      this.job.drop();
    });
  }

  get isSearching(): boolean {
    const status = this.sheet.value?.verdict.status ?? "searching";
    return this.job.isRunning.value && status === "searching";
  }

  toggle(index: number): void {
    const toggled = this.toggled.value;
    this.toggled.value = toggled.includes(index) ? toggled.filter((other) => other !== index) : [...toggled, index];
  }

  private reset(task: Task | undefined): void {
    this.task.value = task;
    this.sheet.value = undefined;
    this.from.value = 0;
    this.toggled.value = [];
  }

  /** Asks for one page at a time, as a large one may take longer than the time between two pieces of news. */
  private async load(): Promise<void> {
    const job = this.job.id.value;
    this.isBehind = this.isLoading;
    if (!job || this.isLoading) return;
    this.isLoading = true;
    try {
      const sheet = await ask("sheet", { job, from: this.from.value, toggled: this.toggled.value });
      if (job === this.job.id.value) this.sheet.value = sheet;
    } catch (error) {
      if (job === this.job.id.value) this.job.error.value = messageOf(error);
    }
    this.isLoading = false;
    if (this.isBehind) await this.load();
  }
}
