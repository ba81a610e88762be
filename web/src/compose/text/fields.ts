// Folds the remarks that hold the fields of a collection. One unfolds while the cursor is in it.

import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";
import type { Reading } from "../state";

type Field = Reading["fields"][number];

export const setFields = StateEffect.define<Field[]>();

class FieldWidget extends WidgetType {
  constructor(private readonly words: string) {
    super();
  }

  override eq(other: FieldWidget): boolean {
    return other.words === this.words;
  }

  override toDOM(view: EditorView): HTMLElement {
    const element = document.createElement("span");
    element.className = "cm-field";
    element.title = "A field of the collection. Click to edit it.";
    element.textContent = this.words;
    element.onclick = () => {
      view.dispatch({ selection: { anchor: view.posAtDOM(element) + 1 } });
      view.focus();
    };
    return element;
  }
}

function foldsOf(fields: Field[], doc: Text): DecorationSet {
  return Decoration.set(
    fields.map(({ name, value, firstLine, lastLine }) => {
      const widget = new FieldWidget(`${name}: ${value || "none"}`);
      return Decoration.replace({ widget }).range(doc.line(firstLine).from, doc.line(lastLine).to);
    }),
  );
}

const folds = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(before, change) {
    const fields = change.effects.find((effect) => effect.is(setFields))?.value;
    return fields ? foldsOf(fields, change.newDoc) : before.map(change.changes);
  },
});

export const foldedFields = [
  folds,
  EditorView.decorations.compute([folds, "selection"], (state) => {
    const { head } = state.selection.main;
    return state.field(folds).update({ filter: (from, to) => head <= from || head > to });
  }),
];
