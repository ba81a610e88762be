import { ask, watch, type News } from "./api";
import { find, messageOf } from "./dom";
import { recall, remember } from "./store";

/** One kind of work on the server, with its Stop button, bar and status line. A reload finds it again. */
export class Job<Item> {
  id = "";
  private turn = 0;

  constructor(
    private readonly name: string,
    private readonly hear: (news: News<Item>) => Promise<void> | void,
  ) {
    find(`${name}-stop`).onclick = () => this.stop();
  }

  async start(begin: () => Promise<{ job: string }>): Promise<void> {
    this.drop();
    const turn = this.turn;
    const { job } = await begin();
    await (turn === this.turn ? this.follow(job) : ask("stop", { job }));
  }

  /** Goes on with the job of the page before a reload, and says whether there was one. */
  resume(): boolean {
    const id = recall(`job.${this.name}`, "", sessionStorage);
    if (id) void this.follow(id);
    return id !== "";
  }

  stop(): void {
    if (this.id) void ask("stop", { job: this.id });
  }

  /** Stops the job, and hears no more of it. */
  drop(): void {
    if (!find(`${this.name}-stop`).hidden) this.stop();
    this.turn++;
    this.id = "";
    remember(`job.${this.name}`, "", sessionStorage);
    this.say("");
    this.showRunning(false);
  }

  say(text: string, kind = ""): void {
    Object.assign(find(`${this.name}-status`), { textContent: text, className: `status ${kind}` });
  }

  private async follow(id: string): Promise<void> {
    this.id = id;
    remember(`job.${this.name}`, id, sessionStorage);
    try {
      for await (const news of watch<Item>(id)) {
        if (this.id !== id) continue;
        this.showRunning(!news.over);
        const bar = find<HTMLProgressElement>(`${this.name}-progress`);
        if (news.tasks > 0) bar.value = news.done / news.tasks;
        else bar.removeAttribute("value");
        await this.hear(news);
      }
    } catch (error) {
      if (this.id !== id) return;
      this.showRunning(false);
      this.say(messageOf(error), "refused");
    }
  }

  private showRunning(running: boolean): void {
    find(`${this.name}-stop`).hidden = find(`${this.name}-progress`).hidden = !running;
  }
}
