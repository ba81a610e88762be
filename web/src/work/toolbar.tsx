import { collection, game } from "./session";

export function ProblemToolbar() {
  return null;
}

export function DocumentBar({ kind }: { kind: "collection" | "game" }) {
  const doc = { collection, game }[kind].value;
  return (
    <div class="bar">
      <button disabled={!doc?.canUndo.value} onClick={() => doc?.undo()}>
        Undo
      </button>
      <button disabled={!doc?.canRedo.value} onClick={() => doc?.redo()}>
        Redo
      </button>
    </div>
  );
}
