// The men and the conditions that a composer can add.

import { ask, type Edit, type Man, type Rule } from "./api";
import { carry, squareAt } from "./board";
import { button, find, make, svg } from "./dom";

const fairy = find<HTMLSelectElement>("fairy");
const attribute = find<HTMLSelectElement>("attribute");

export class Palette {
  /** The man that a click puts on the board. One without letters clears a square. */
  chosen: Man | undefined;
  private offers: Man[] = [];
  private shown = "";

  constructor(
    rules: Rule[],
    private readonly edit: (edit: Edit) => void,
    refresh: () => void,
  ) {
    for (const rule of rules) {
      if (rule.kind === "piece") fairy.append(new Option(`${rule.name} (${rule.spellings[0]})`, rule.spellings[0]));
      if (rule.kind === "attribute") attribute.append(new Option(rule.name));
    }
    fairy.onchange = refresh;
    find("eraser").onclick = () => this.choose({ side: "white", letters: "" }, find("eraser"));
    const search = find<HTMLInputElement>("condition");
    search.oninput = () => this.search(rules, search);
  }

  async fill(text: string, game: string): Promise<void> {
    const rows = await ask("men", { text, fairy: fairy.value });
    if (JSON.stringify(rows) === this.shown) return;
    this.shown = JSON.stringify(rows);
    this.offers = rows.flat();
    fairy.disabled = attribute.disabled = game !== "";
    this.choose(undefined);
    find("men").replaceChildren(...rows.map((row) => make("div", {}, ...row.map((offer) => this.offer(offer, offer.name, svg(offer.figure))))));
  }

  /** A capital is White's and a small letter Black's, and with Alt it is neutral. F is the fairy piece, and N the knight too. */
  typed(event: KeyboardEvent): Man | undefined {
    const letter = (event.altKey ? event.code.replace("Key", "") : event.key).toUpperCase();
    const side = event.altKey ? "neutral" : event.key === letter ? "white" : "black";
    const offered = (letters: string | undefined) => this.offers.find((man) => man.side === side && man.letters.toUpperCase() === letters?.toUpperCase());
    return offered(letter) ?? offered({ N: "S", F: fairy.value }[letter]);
  }

  put(man: Man, to: string): void {
    this.edit({ to, man: { side: man.side, letters: man.letters, attributes: attribute.value && !attribute.disabled ? [attribute.value] : [] } });
  }

  private offer(man: Man, name: string, figure: SVGElement): HTMLElement {
    const element = make("button", { type: "button", title: name, ariaLabel: name, ariaPressed: "false" }, figure);
    element.onkeydown = (event) => {
      if (event.key === "Enter" || event.key === " ") this.choose(man, element);
    };
    element.onpointerdown = (start) =>
      carry(start, figure, (event, moved) => {
        const to = squareAt(event);
        if (to) this.put(man, to);
        else if (!moved) this.choose(man, element);
      });
    return element;
  }

  private choose(man: Man | undefined, element?: HTMLElement): void {
    const again = element?.ariaPressed === "true";
    for (const other of find("palette").querySelectorAll("[aria-pressed]")) other.ariaPressed = String(other === element && !again);
    this.chosen = again ? undefined : man;
  }

  private search(rules: Rule[], input: HTMLInputElement): void {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const within = (text: string) => words.length > 0 && words.every((word) => text.toLowerCase().includes(word));
    const rank = (rule: Rule) => (rule.name.toLowerCase().startsWith(words.join("")) ? 0 : within(rule.spellings.join(" ")) ? 1 : 2);
    const found = rules.filter((rule) => rule.kind === "condition" && within(`${rule.spellings.join(" ")} ${rule.about}`)).sort((a, b) => rank(a) - rank(b));
    const add = (rule: Rule) => {
      this.edit({ condition: rule.name });
      input.value = "";
      this.search(rules, input);
    };
    const items = found.map((rule) => make("li", {}, button(make("span", {}, make("strong", {}, rule.name), " ", rule.about), () => add(rule))));
    find("conditions").replaceChildren(...(items.length || !words.length ? items : [make("li", { className: "quiet" }, "No condition has those words.")]));
  }
}
