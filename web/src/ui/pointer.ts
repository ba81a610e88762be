// Which square is meant, by pointer or by arrow keys, on a board of any shape.

export function squareAt(event: PointerEvent): string | undefined {
  return document.elementFromPoint(event.clientX, event.clientY)?.closest<SVGElement>(".board [data-square]")?.dataset
    .square;
}

/**
 * Lets a figure follow the pointer until it is released. Without a movement that is a click.
 * If the drop gives a promise, the figure stays where it was dropped until that has settled.
 */
export function carry(
  start: PointerEvent,
  figure: SVGElement | null,
  drop: (event: PointerEvent, moved: boolean) => unknown,
): void {
  const scale = figure?.parentNode instanceof SVGSVGElement ? (figure.parentNode.getScreenCTM()?.a ?? 1) : 1;
  const done = new AbortController();
  let moved = false;
  const listen = (type: "pointermove" | "pointerup" | "pointercancel", handler: (event: PointerEvent) => void) =>
    addEventListener(type, handler, { signal: done.signal });
  const putBack = () => figure?.style.removeProperty("translate");
  listen("pointermove", (event) => {
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    moved ||= Math.hypot(x, y) > 5;
    if (moved) figure?.style.setProperty("translate", `${x / scale}px ${y / scale}px`);
  });
  listen("pointercancel", () => {
    done.abort();
    putBack();
  });
  listen("pointerup", (event) => {
    done.abort();
    const change = drop(event, moved);
    if (change instanceof Promise) void change.finally(() => requestAnimationFrame(putBack));
    else putBack();
  });
}

function centre(element: Element): [number, number] {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Finds the nearest cell in a direction on the screen. */
export function neighbour(cells: SVGElement[], square: string, [dx, dy]: [number, number]): string {
  const [x, y] = centre(cells.find((cell) => cell.dataset.square === square) ?? cells[0]!);
  let [best, least] = [square, Infinity];
  for (const cell of cells) {
    const [cx, cy] = centre(cell);
    const along = (cx - x) * dx + (cy - y) * dy;
    const cost = along + 2 * Math.abs((cx - x) * dy - (cy - y) * dx);
    if (along > 2 && cost < least) [best, least] = [cell.dataset.square!, cost];
  }
  return best;
}
