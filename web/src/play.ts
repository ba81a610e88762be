// A game against kelpie or a second person. The page keeps the moves, and the server says which may follow.

import { ask, type Choice, type Match, type Rule, type Standing } from "./api";
import { Board } from "./board";
import { button, download, find, make, messageOf } from "./dom";
import { recall, remember } from "./store";

const field = (id: string) => find<HTMLInputElement>(id);

export class Player {
  private match = recall<Match>("match", { game: "chess", fen: "", options: [], moves: [] });
  private standing: Standing | undefined;
  private held: string | undefined;
  private turned = false;
  private request = new AbortController();
  private readonly board = new Board(find("game-board"), {
    pick: (square) => this.pick(square),
    drag: (from, to) => this.offer(this.legal().filter((move) => move.from === from && move.to === to)),
  });

  constructor(private readonly rules: Rule[]) {
    for (const rule of rules.filter((rule) => rule.kind === "game")) find("game").append(new Option(rule.spellings[0], rule.name));
    field("kelpie").value = recall("kelpie", "black");
    field("kelpie").onchange = field("values").onchange = () => this.go(this.match);
    field("game").onchange = () => this.go({ game: field("game").value, fen: "", options: [], moves: [] });
    find("new-game").onclick = () => this.go({ ...this.match, fen: field("fen").value, options: field("options").value.split(/\s+/).filter(Boolean), moves: [] });
    find("take-back").onclick = () => this.takeBack();
    find("turn-game").onclick = () => {
      this.turned = !this.turned;
      return this.go(this.match);
    };
    find("save-game").onclick = () => download(`${this.match.game}.pgn`, this.standing?.pgn ?? "");
    find("ending").onclick = () => this.explore();
  }

  begin(): Promise<void> {
    return this.go(this.match);
  }

  private isKelpies(standing: Standing): boolean {
    return standing.legal.length > 0 && standing.toMove === field("kelpie").value;
  }

  private legal(): Choice[] {
    return this.standing && !this.isKelpies(this.standing) ? this.standing.legal : [];
  }

  /** Runs one piece of work, and ends the one before. */
  private async alone(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.request.abort();
    const { signal } = (this.request = new AbortController());
    find("game-fault").textContent = "";
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) find("game-fault").textContent = messageOf(error);
    }
  }

  private go(match: Match): Promise<void> {
    return this.alone(async (signal) => {
      let standing = await this.show(match, 0, signal);
      while (this.isKelpies(standing)) standing = await this.show(this.match, field("thinking").valueAsNumber || 1, signal);
      if (field("values").checked && standing.legal.length > 0) await this.showValues(signal);
    });
  }

  private takeBack(): Promise<void> {
    return this.alone(async (signal) => {
      for (let moves = this.match.moves.slice(0, -1); ; moves = moves.slice(0, -1)) {
        const standing = await ask("play", { ...this.match, moves, turned: false, seconds: 0 }, signal);
        if (moves.length === 0 || !this.isKelpies(standing)) return this.go({ ...this.match, moves });
      }
    });
  }

  private async show(match: Match, seconds: number, signal: AbortSignal): Promise<Standing> {
    const standing = await ask("play", { ...match, turned: this.turned, seconds }, signal);
    if (match.moves.length === 0 || !this.standing) [field("game").value, field("fen").value, field("options").value] = [match.game, match.fen, match.options.join(" ")];
    [this.standing, this.match] = [standing, { ...match, moves: standing.moves }];
    remember("match", this.match);
    remember("kelpie", field("kelpie").value);
    this.board.show(standing.board);
    this.hold(undefined);
    find("game-status").textContent = standing.status + (this.isKelpies(standing) ? "; kelpie is thinking" : "");
    find("game-state").textContent = standing.state.join("\n");
    find("game-fen").textContent = standing.fen;
    find("score").textContent = standing.score.join(" ");
    find("game-rules").textContent = this.rules.find((rule) => rule.kind === "game" && rule.name === match.game)?.about ?? "";
    find("legal").replaceChildren(...this.legal().map((move) => button(move.text, () => this.make(move))));
    field("take-back").disabled = standing.moves.length === 0;
    field("save-game").disabled = standing.pgn === "";
    return standing;
  }

  private async showValues(signal: AbortSignal): Promise<void> {
    const { values = [] } = await ask("table", { ...this.match, material: "" }, signal);
    const buttons = values.flatMap(({ spelling, value }) =>
      this.legal()
        .filter((move) => move.spelling === spelling)
        .map((move) => button(make("span", {}, move.text, make("small", {}, ` ${value}`)), () => this.make(move), value.split(" ")[0])),
    );
    find("legal").replaceChildren(...buttons);
  }

  private explore(): Promise<void> {
    return this.alone(async (signal) => {
      const start = { ...this.match, fen: "", moves: [] };
      find("report").textContent = "Working out the table…";
      const { report = "", fen } = await ask("table", { ...start, material: field("material").value || field("material").placeholder }, signal).finally(() => (find("report").textContent = ""));
      find("report").textContent = report;
      if (!fen) return;
      field("values").checked = true;
      field("kelpie").value = "none";
      await this.go({ ...start, fen });
    });
  }

  private hold(square: string | undefined): void {
    this.held = square;
    this.board.mark("held", square ? [square] : []);
    this.board.mark("target", this.legal().flatMap((move) => (move.from === square ? [move.to] : [])));
    find("choices").replaceChildren();
  }

  private pick(square: string): void {
    const arriving = (from: string | undefined) => this.legal().filter((move) => move.from === from && move.to === square);
    if (arriving(this.held).length > 0) this.offer(arriving(this.held));
    else if (square !== this.held && this.legal().some((move) => move.from === square)) this.hold(square);
    else this.offer(arriving(""));
  }

  /** Makes a move, or asks which of several is meant. */
  private offer(moves: Choice[]): void {
    this.hold(undefined);
    if (moves.length === 1) void this.make(moves[0]!);
    else if (moves.length > 1) find("choices").replaceChildren("Which move?", ...moves.map((move) => button(move.text, () => this.make(move), "primary")));
  }

  private make(move: Choice): Promise<void> {
    return this.go({ ...this.match, moves: [...this.match.moves, move.spelling] });
  }
}
