// A board is the server's drawing. This file only finds which square is meant, by pointer or by keyboard.

import { svg } from "./dom";

export interface Handlers {
  /** A square was clicked, or Enter pressed on it. */
  pick(square: string): void;
  /** A unit was dragged to a square, or off the board. */
  drag(from: string, to: string | undefined): void;
  /** Another key was pressed on a square. True says that it has been used. */
  key?(square: string, event: KeyboardEvent): boolean;
}

const directions: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function squareAt(event: PointerEvent): string | undefined {
  return document.elementFromPoint(event.clientX, event.clientY)?.closest<SVGElement>(".board [data-square]")?.dataset.square;
}

/** Lets a figure follow the pointer until it is released. Without a movement that is a click. */
export function carry(start: PointerEvent, figure: SVGElement | null, drop: (event: PointerEvent, moved: boolean) => void): void {
  const scale = figure?.parentNode instanceof SVGSVGElement ? (figure.parentNode.getScreenCTM()?.a ?? 1) : 1;
  const done = new AbortController();
  let moved = false;
  const listen = (type: "pointermove" | "pointerup" | "pointercancel", handler: (event: PointerEvent) => void) => addEventListener(type, handler, { signal: done.signal });
  const end = () => {
    done.abort();
    figure?.style.removeProperty("translate");
  };
  listen("pointermove", (event) => {
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    moved ||= Math.hypot(x, y) > 5;
    if (moved) figure?.style.setProperty("translate", `${x / scale}px ${y / scale}px`);
  });
  listen("pointercancel", end);
  listen("pointerup", (event) => {
    end();
    drop(event, moved);
  });
}

function centre(element: Element): [number, number] {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export class Board {
  private cursor = "a1";

  constructor(
    private readonly frame: HTMLElement,
    private readonly handlers: Handlers,
  ) {
    frame.onpointerdown = (event) => this.press(event);
    frame.onkeydown = (event) => this.type(event);
  }

  show(source: string): void {
    this.frame.replaceChildren(svg(source));
    this.point(this.cursor);
  }

  /** Gives a class to some squares, and takes it from the others. */
  mark(className: string, squares: string[]): void {
    for (const cell of this.cells()) cell.classList.toggle(className, squares.includes(cell.dataset.square!));
  }

  hasUnit(square: string): boolean {
    return this.unit(square) !== null;
  }

  private unit(square: string): SVGElement | null {
    return this.frame.querySelector(`[data-unit="${square}"]`);
  }

  private cells(): SVGElement[] {
    return [...this.frame.querySelectorAll<SVGElement>("[data-square]")];
  }

  private point(square: string): void {
    this.cursor = square;
    this.mark("cursor", [square]);
    this.frame.ariaLabel = `Board, at ${square}`;
  }

  private press(start: PointerEvent): void {
    const from = squareAt(start);
    if (!from || start.button !== 0) return;
    this.point(from);
    const unit = this.unit(from);
    unit?.parentNode?.append(unit);
    carry(start, unit, (event, moved) => {
      const to = squareAt(event);
      if (to === from) this.handlers.pick(from);
      else if (moved && unit) this.handlers.drag(from, to);
    });
  }

  private type(event: KeyboardEvent): void {
    const direction = directions[event.key];
    if (event.ctrlKey || event.metaKey) return;
    if (direction) this.point(this.neighbour(...direction));
    else if (event.key === "Enter" || event.key === " ") this.handlers.pick(this.cursor);
    else if (!this.handlers.key?.(this.cursor, event)) return;
    event.preventDefault();
  }

  /** Finds the nearest cell in a direction on the screen, so that any shape of board will do. */
  private neighbour(dx: number, dy: number): string {
    const cells = this.cells();
    const [x, y] = centre(cells.find((cell) => cell.dataset.square === this.cursor) ?? cells[0]!);
    let [best, least] = [this.cursor, Infinity];
    for (const cell of cells) {
      const [cx, cy] = centre(cell);
      const along = (cx - x) * dx + (cy - y) * dy;
      const cost = along + 2 * Math.abs((cx - x) * dy - (cy - y) * dx);
      if (along > 2 && cost < least) [best, least] = [cell.dataset.square!, cost];
    }
    return best;
  }
}
