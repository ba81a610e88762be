import type { ComponentType } from "preact";
import { isEmpty } from "./state";

export function EmptyBoard() {
  return <p class="empty quiet">Drag men onto the board, or paste a position, to begin.</p>;
}

/** Makes a tool wait until the board has men. */
export function needingMen(Tool: ComponentType): ComponentType {
  return () => (isEmpty.value ? <EmptyBoard /> : <Tool />);
}
