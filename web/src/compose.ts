// The composer's view. The text is the problem: the board shows it, and each change on the board rewrites it.

import { ask, type Edit, type Reading, type Rule, type Step } from "./api";
import { Board } from "./board";
import { bytesOf, download, find, messageOf, notify } from "./dom";
import { markFault } from "./editor";
import { Palette } from "./palette";
import { offerRepairs } from "./repairs";
import { Solution } from "./solution";
import { recall, remember } from "./store";

const welcome = "Author Paul Morphy\nOrigin New York Clipper 1856\nPieces White Kc8 Ra1 Pb6\n       Black Ka8 Bb8 Pa7b7\nStipulation #2\nOption Variation Try\n";

/** The most seconds for a search that nobody has asked for. */
const quickSeconds = 2;

const area = find<HTMLTextAreaElement>("text");
const automatic = find<HTMLInputElement>("automatic");

export class Composer {
  private reading: Reading | undefined;
  private turned = false;
  private held: string | undefined;
  private history = recall<string[]>("history", []);
  private changes = Promise.resolve();
  private typing = 0;
  private readonly palette: Palette;
  private readonly solution = new Solution((step) => this.show(step), () => this.turned);
  private readonly repairs = offerRepairs(() => area.value, (text) => this.load(text));
  private readonly board = new Board(find("board"), {
    pick: (square) => this.pick(square),
    drag: (from, to) => this.edit({ from, to }),
    key: (square, event) => this.key(square, event),
  });

  constructor(rules: Rule[]) {
    this.palette = new Palette(rules, (edit) => this.edit(edit), () => void this.palette.fill(area.value, this.reading?.game ?? ""));
    area.value = recall("text", recall("text", welcome), sessionStorage);
    automatic.checked = recall("automatic", true);
    automatic.onchange = () => remember("automatic", automatic.checked);
    area.oninput = () => {
      this.keep();
      this.solution.clear();
      clearTimeout(this.typing);
      this.typing = setTimeout(() => this.change((text) => ask("read", { text, turned: this.turned })), 150);
    };
    this.offerButtons();
    this.repairs.resume();
    this.change((text) => ask("read", { text, turned: this.turned }), this.solution.job.resume());
  }

  get text(): string {
    return area.value;
  }

  /** Replaces the text. Undo brings back the old one. */
  load(text: string): void {
    this.change(() => ask("read", { text, turned: this.turned }));
  }

  private offerButtons(): void {
    find("solve").onclick = () => this.solve();
    find("compose").onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.solve();
    };
    find("clear").onclick = () => this.edit({ clear: true });
    find("undo").onclick = () => {
      area.value = this.history.pop() ?? area.value;
      this.change((text) => ask("read", { text, turned: this.turned }));
    };
    find("turn").onclick = () => {
      this.turned = !this.turned;
      this.solution.redraw();
      this.change((text) => ask("read", { text, turned: this.turned }), true);
    };
    find("link").onclick = async () => {
      const link = `${location.origin}/#problem=${encodeURIComponent(area.value)}`;
      await navigator.clipboard.writeText(link);
      notify("A link that holds the problem has been copied.");
    };
    const format = find<HTMLSelectElement>("export");
    format.onchange = async () => {
      const chosen = format.value;
      format.value = "";
      const file = await ask("diagram", { text: area.value, format: chosen });
      download(file.name, bytesOf(file.content));
    };
  }

  private solve(): void {
    clearTimeout(this.typing);
    this.change(async (text) => {
      const reading = await ask("read", { text, turned: this.turned });
      if (!reading.fault) void this.solution.solve(text, 0);
      return reading;
    }, true);
  }

  private keep(): void {
    remember("text", area.value);
    remember("text", area.value, sessionStorage);
    remember("history", this.history);
    find<HTMLButtonElement>("undo").disabled = this.history.length === 0;
  }

  private edit(edit: Edit): void {
    if (this.solution.isStepping && !edit.condition && !edit.clear) return this.solution.leave();
    this.change((text) => ask("edit", { text, turned: this.turned, ...edit }));
  }

  /** Changes wait for one another, as each starts from the text that the last has left. */
  private change(request: (text: string) => Promise<Reading>, keepsSolution = false): void {
    const apply = async () => {
      const before = area.value;
      const reading = await request(before);
      if (area.value !== before) return;
      if (reading.text !== before) {
        this.history = [...this.history.slice(-49), before];
        area.value = reading.text;
      }
      this.reading = reading;
      this.keep();
      markFault(reading.fault);
      find("notes").textContent = [...reading.notes, ...(reading.more ? ["Only the first problem is shown. Open the file as a collection for all."] : [])].join("\n");
      if (!keepsSolution) this.solution.clear();
      if (!this.solution.isStepping) this.show(undefined);
      if (!keepsSolution && automatic.checked && !reading.fault) void this.solution.solve(reading.text, quickSeconds);
      await this.palette.fill(reading.text, reading.game);
    };
    this.changes = this.changes.then(apply).catch((error: unknown) => notify(messageOf(error)));
  }

  private show(step: Step | undefined): void {
    const shown = step ?? this.reading;
    if (!shown) return;
    this.board.show(shown.board);
    this.hold(undefined);
    find("caption").textContent = step ? step.text || "The start" : this.reading!.caption.join(" · ");
    find("count").textContent = shown.count;
    find<HTMLButtonElement>("home").disabled = !step;
  }

  private hold(square: string | undefined): void {
    this.held = square;
    this.board.mark("held", square ? [square] : []);
  }

  private pick(square: string): void {
    if (this.solution.isStepping) this.solution.leave();
    else if (this.palette.chosen) this.palette.put(this.palette.chosen, square);
    else if (this.held && this.held !== square) this.edit({ from: this.held, to: square });
    else this.hold(this.held || !this.board.hasUnit(square) ? undefined : square);
  }

  private key(square: string, event: KeyboardEvent): boolean {
    const man = this.palette.typed(event);
    if (man) this.palette.put(man, square);
    else if (event.key === "Delete" || event.key === "Backspace") this.edit({ from: square });
    else return false;
    return true;
  }
}
