import { ask } from "../../api";
import { Board } from "../../ui/board";
import { reading, rewrite, shown, turned } from "../state";

declare module "../../api" {
  interface Routes {
    edit: [Typed & { from?: string; to?: string }, { text: string }];
  }
}

export function Diagram() {
  const [read, later] = [reading.value, shown.value];
  const onDrag = (from: string, to?: string) =>
    void rewrite((text) => ask("edit", { text, turned: turned.value, from, to }));
  return (
    <section class="stack diagram" aria-label="Diagram">
      <Board
        svg={later?.board ?? read?.board ?? ""}
        held={later?.held}
        targets={later?.targets}
        {...(later?.handlers ?? { onPick() {}, onDrag })}
      />
      <div class="caption">
        <span class="lines">{later?.caption ?? read?.caption.join("\n")}</span>
        <span>{later?.count ?? read?.count}</span>
      </div>
    </section>
  );
}
