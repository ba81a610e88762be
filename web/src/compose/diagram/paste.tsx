// Pasting a position, on the view at large or into a dialog.

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { ask } from "../../api";
import { Dialog } from "../../ui/dialog";
import { notify, notifyError } from "../../ui/notice";
import { newProblem } from "../../work/session";
import { pastePosition } from "./edit";

/** A whole problem becomes a document of its own, so that it replaces nothing. */
async function take(pasted: string): Promise<void> {
  if ((await pastePosition(pasted)) !== false) return;
  const { fault } = await ask("read", { text: pasted });
  if (fault) notify("That is neither a position nor a problem that kelpie can read. You can paste it under Text.");
  else newProblem(pasted);
}

/** Takes what is pasted outside all fields, for as long as the component is mounted. */
export function usePasteAnywhere(): void {
  useEffect(() => {
    const paste = (event: ClipboardEvent) => {
      const [target] = event.composedPath();
      const pasted = event.clipboardData?.getData("text/plain");
      const isTypedInto =
        target instanceof Element && target.closest("dialog, textarea, [contenteditable], input:not([type=checkbox])");
      if (!pasted?.trim() || isTypedInto || event.defaultPrevented) return;
      event.preventDefault();
      take(pasted).catch(notifyError);
    };
    addEventListener("paste", paste);
    return () => removeEventListener("paste", paste);
  }, []);
}

export function PasteDialog({ onClose }: { onClose(): void }) {
  const input = useRef<HTMLInputElement>(null);
  const isRefused = useSignal(false);
  useEffect(() => input.current!.focus(), []);
  const submit = async (event: Event) => {
    event.preventDefault();
    isRefused.value = (await pastePosition(input.current!.value)) === false;
    if (!isRefused.value) onClose();
  };
  return (
    <Dialog title="Paste a position" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="stack">
          FEN or Forsyth notation
          <input ref={input} required spellcheck={false} autocapitalize="off" placeholder="k7/8/1K6/8/8/8/8/7R" />
        </label>
        <p class="fault" role="alert">
          {isRefused.value && "That is no position. It needs a slash between each two ranks."}
        </p>
        <p class="quiet small">Only the men change. The stipulation, the credits and all else stay.</p>
        <div class="bar answers">
          <button class="primary">Set the position</button>
        </div>
      </form>
    </Dialog>
  );
}
