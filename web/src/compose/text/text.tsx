import { useLayoutEffect, useRef } from "preact/hooks";
import { ask } from "../../api";
import { storedFileOf } from "../../files";
import { notify, notifyError } from "../../ui/notice";
import { newCollection, view } from "../../work/session";
import { newId } from "../../work/tabs";
import { reading, text } from "../state";
import { mountEditor, type Editor } from "./editor";
import "./text.css";

declare module "../../api" {
  interface Routes {
    open: [StoredFile, { texts: string[]; lost: string[] }];
  }
}

async function openAsCollection(): Promise<void> {
  const { texts, lost } = await ask("open", await storedFileOf(new File([text.peek()], "problems.inp")));
  newCollection({ name: "Pasted problems", entries: texts.map((text) => ({ key: newId(), text })) });
  view.value = "Collection";
  if (lost.length > 0) notify(lost.join("\n"));
}

export function Text() {
  const frame = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor>(null);
  useLayoutEffect(() => {
    editor.current = mountEditor(frame.current!);
    return editor.current.destroy;
  }, []);
  const { fault, notes = [], more } = reading.value ?? {};
  return (
    <>
      <div ref={frame} class="text-editor" data-edits />
      <p class="text-fault" role="status">
        {fault && !fault.empty && (
          <button class="fault" title="Go to the fault" onClick={() => editor.current!.select(fault)}>
            Line {fault.line}: {fault.cause}
          </button>
        )}
      </p>
      <ul class="note small">
        {notes.map((note) => (
          <li>Note: {note}</li>
        ))}
      </ul>
      {more && (
        <p class="bar">
          <span class="wide">This text has several problems. Only the first is shown and solved.</span>
          <button onClick={() => openAsCollection().catch(notifyError)}>Open as a collection</button>
        </p>
      )}
    </>
  );
}
