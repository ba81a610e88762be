import { batch, signal } from "@preact/signals";
import { ask, watch, type News, type Ticket } from "./api";
import { messageOf } from "./ui/notice";

/** One kind of long work. Starting it again stops the run before, and drops what that has found. */
export class Job<Item> {
  readonly id = signal("");
  readonly isRunning = signal(false);
  readonly news = signal<News<Item> | undefined>(undefined);
  /** All items so far. */
  readonly items = signal<Item[]>([]);
  readonly error = signal("");
  private runs = 0;

  async start(begin: () => Promise<Ticket>): Promise<void> {
    this.drop();
    const run = this.runs;
    this.isRunning.value = true;
    try {
      const { job } = await begin();
      if (run === this.runs) await this.follow(job, run);
      else await ask("stop", { job, forget: true });
    } catch (error) {
      if (run === this.runs) this.error.value = messageOf(error);
    } finally {
      if (run === this.runs) this.isRunning.value = false;
    }
  }

  /** Ends the work, and keeps what it has found. */
  stop(): void {
    const job = this.id.peek();
    if (!this.isRunning.peek()) return;
    if (job) void ask("stop", { job });
    else this.drop();
  }

  /** Ends the work, and forgets it. */
  drop(): void {
    const job = this.id.peek();
    if (job) void ask("stop", { job, forget: true });
    this.runs++;
    batch(() => {
      this.id.value = "";
      this.error.value = "";
      this.isRunning.value = false;
      this.news.value = undefined;
      this.items.value = [];
    });
  }

  private async follow(job: string, run: number): Promise<void> {
    this.id.value = job;
    for await (const news of watch<Item>(job)) {
      if (run !== this.runs) continue;
      batch(() => {
        this.news.value = news;
        if (news.items) this.items.value = [...this.items.peek(), ...news.items];
      });
    }
  }
}
