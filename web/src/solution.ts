// The result of a problem. The server keeps it, and the page shows a hundred rows at a time.

import { ask, type News, type Row, type Step } from "./api";
import { button, find, make, pager } from "./dom";
import { Job } from "./job";

const rowsAtOnce = 100;

export class Solution {
  readonly job = new Job<never>("solve", (news) => this.hear(news));
  private from = 0;
  private toggled: number[] = [];
  private rows: Row[] = [];
  private shown = "";
  /** The node on the board, and the row through which it was reached. */
  private at: { node: number; row?: Row; step: Step } | undefined;
  private steps = Promise.resolve();

  constructor(
    private readonly show: (step: Step | undefined) => void,
    private readonly turned: () => boolean,
  ) {
    find("back").onclick = () => this.walk(-1);
    find("forward").onclick = () => this.walk(1);
    find("home").onclick = () => this.leave();
    find("rows").onkeydown = (event) => {
      const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (way) this.walk(way);
    };
  }

  get isStepping(): boolean {
    return this.at !== undefined;
  }

  solve(text: string, seconds: number): Promise<void> {
    this.clear();
    return this.job.start(() => ask("solve", { text, seconds }));
  }

  clear(): void {
    this.job.drop();
    [this.from, this.toggled, this.rows, this.shown] = [0, [], [], ""];
    find("rows").replaceChildren();
    find("rows-pager").hidden = true;
    if (this.at) this.leave();
  }

  leave(): void {
    this.at = undefined;
    this.show(undefined);
    this.markMove();
  }

  redraw(): void {
    if (this.at) void this.go(this.at.node, this.at.row);
  }

  private async hear(news: News<never>): Promise<void> {
    const id = this.job.id;
    const verdict = await this.load();
    if (id !== this.job.id) return;
    const tasks = news.tasks > 0 ? `, ${news.done} of ${news.tasks} tasks` : "";
    if (news.over) this.job.say(verdict?.before ?? "", verdict?.kind);
    else this.job.say(`${news.stage || "searching"}${tasks}; ${news.found.toLocaleString("en")} found`);
  }

  private async load(): Promise<Row | undefined> {
    const job = this.job.id;
    const { total, rows, verdict } = await ask("rows", { job, from: this.from, toggled: this.toggled });
    if (job !== this.job.id) return;
    // Rows that stay the same keep their elements, so that a click is not lost while solutions arrive.
    if (JSON.stringify(rows) !== this.shown) {
      [this.rows, this.shown] = [rows, JSON.stringify(rows)];
      find("rows").replaceChildren(...rows.map((row) => this.element(row)));
      this.markMove();
    }
    pager(find("rows-pager"), this.from, rowsAtOnce, total, (from) => {
      this.from = from;
      return this.load();
    });
    return verdict;
  }

  private element(row: Row): HTMLElement {
    const item = make("li", { className: row.kind });
    item.style.setProperty("--depth", String(row.depth));
    if (row.fold) {
      const fold = button("", () => this.toggle(row.index), "fold");
      item.append(Object.assign(fold, { ariaExpanded: String(row.fold === "open"), ariaLabel: "Variations" }));
    }
    const opens = row.kind === "twin" || row.kind === "phase";
    item.append(opens ? button(row.before, () => this.go(row.node), "move") : row.before && `${row.before} `);
    for (const move of row.moves) {
      const element = button(move.text, () => this.go(move.node, row), "move");
      element.dataset.at = `${row.index}/${move.node}`;
      item.append(element, " ");
    }
    item.append(make("span", { className: "quiet" }, row.after));
    return item;
  }

  private toggle(index: number): Promise<unknown> {
    this.toggled = this.toggled.includes(index) ? this.toggled.filter((other) => other !== index) : [...this.toggled, index];
    return this.load();
  }

  private async go(node: number, row?: Row): Promise<void> {
    const job = this.job.id;
    const step = await ask("step", { job, node, turned: this.turned() });
    if (job !== this.job.id) return;
    this.at = { node, row: step.parent < 0 || row?.moves.some((move) => move.node === node) ? row : this.rows.find((other) => other.index === step.row), step };
    this.show(step);
    this.markMove();
  }

  /** Steps wait for one another, so that quick presses each count. */
  private walk(way: number): void {
    const step = async () => {
      const row = this.at?.row ?? this.rows.find((first) => first.moves.length > 0);
      const ahead = row?.moves[row.moves.findIndex((move) => move.node === this.at?.node) + 1]?.node;
      const node = way < 0 ? this.at?.step.parent : (this.at && !this.at.row ? undefined : ahead) ?? this.at?.step.child;
      if (node !== undefined && node >= 0) await this.go(node, row);
    };
    this.steps = this.steps.then(step, step);
  }

  private markMove(): void {
    find("rows").querySelector("[aria-current]")?.removeAttribute("aria-current");
    const move = find("rows").querySelector(`[data-at="${this.at?.row?.index}/${this.at?.node}"]`);
    move?.setAttribute("aria-current", "step");
  }
}
