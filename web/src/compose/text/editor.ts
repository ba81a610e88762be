// CodeMirror on the text of the open problem. It has no history, because the document has one for all changes.

import { standardKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type ChangeSpec, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { effect } from "@preact/signals";
import { problem } from "../../work/session";
import { pastePosition } from "../diagram/edit";
import { exactReading, text, type Fault } from "../state";
import { completion } from "./completion";
import { foldedFields, setFields } from "./fields";
import { theme } from "./theme";

export interface Editor {
  select(fault: Fault): void;
  destroy(): void;
}

/** Marks a change that the document has already. */
const fromDocument = Annotation.define<true>();

/** Replaces only what lies between the common beginning and end, so that a cursor outside it stays. */
function difference(before: string, after: string): ChangeSpec {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** A fault that names no word on its line has no range. */
function rangeOf(fault: Fault, doc: Text): { from: number; to: number } {
  const line = doc.line(Math.max(1, Math.min(fault.line, doc.lines)));
  const word = [...line.text.matchAll(/[^\s,;]+/g)].find(([word]) => word === fault.word);
  const from = line.from + (word?.index ?? 0);
  return { from, to: from + (word?.[0].length ?? 0) };
}

const longestPosition = 400;

/** Asks kelpie about anything that may be a position. What is none is pasted as usual. */
function paste(event: ClipboardEvent, view: EditorView): boolean {
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  if (!pasted.includes("/") || pasted.length > longestPosition) return false;
  const { from } = view.state.selection.main;
  void pastePosition(pasted, view.state.sliceDoc(view.state.doc.lineAt(from).from, from)).then((isPosition) => {
    if (isPosition === false) view.dispatch(view.state.replaceSelection(pasted), { userEvent: "input.paste" });
    else if (isPosition) view.dispatch({ selection: { anchor: view.state.selection.main.head } });
  });
  return true;
}

const extensions = [
  EditorView.contentAttributes.of({ "aria-label": "Popeye's text", tabindex: "0" }),
  EditorView.lineWrapping,
  EditorView.domEventHandlers({ paste }),
  EditorView.updateListener.of(({ docChanged, transactions, state }) => {
    if (!docChanged || transactions.some((change) => change.annotation(fromDocument))) return;
    const isPaste = transactions.some((change) => change.isUserEvent("input.paste"));
    problem.peek().setText(state.doc.toString(), isPaste ? undefined : "typing");
  }),
  placeholder("Type or paste a problem in Popeye's language, or a FEN"),
  lineNumbers(),
  completion,
  keymap.of(standardKeymap),
  foldedFields,
  theme,
];

/** The editor lives in a shadow root, where it can have its styles although the page allows no inline ones. */
export function mountEditor(frame: HTMLElement): Editor {
  const root = frame.attachShadow({ mode: "open" });
  const view = new EditorView({ root, parent: root, state: EditorState.create({ doc: text.peek(), extensions }) });
  const stop = effect(() => {
    const [before, after] = [view.state.doc.toString(), text.value.replaceAll(/\r\n?/g, "\n")];
    if (before !== after) view.dispatch({ changes: difference(before, after), annotations: fromDocument.of(true) });
    if (!exactReading.value) return;
    const { fault, fields } = exactReading.value;
    const marks =
      fault && !fault.empty
        ? [{ ...rangeOf(fault, view.state.doc), severity: "error" as const, message: fault.cause }]
        : [];
    view.dispatch(setDiagnostics(view.state, marks), { effects: setFields.of(fields) });
  });
  return {
    select(fault) {
      const { from, to } = rangeOf(fault, view.state.doc);
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    },
    destroy() {
      stop();
      view.destroy();
    },
  };
}
