import { Annotation, EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { problem } from "../../work/session";
import { text } from "../state";

const outside = Annotation.define<boolean>();

export function Text() {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = frame.current!.attachShadow({ mode: "open" });
    const extensions = [
      EditorView.contentAttributes.of({ "aria-label": "Popeye's text" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged && !update.transactions.some((change) => change.annotation(outside)))
          problem.peek().setText(update.state.doc.toString(), "typing");
      }),
    ];
    const view = new EditorView({ root, parent: root, state: EditorState.create({ extensions }) });
    const stop = text.subscribe((insert) => {
      if (insert === view.state.doc.toString()) return;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: outside.of(true) });
    });
    return () => {
      stop();
      view.destroy();
    };
  }, []);
  return <div ref={frame} />;
}
