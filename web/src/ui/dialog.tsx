import { render, type ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** The user has pressed Close or Escape. The caller then stops rendering the dialog. */
  onClose(): void;
  /** A wide dialog has room for cards. */
  wide?: boolean;
  children: ComponentChildren;
}

/** Opens a dialog for as long as it is mounted, and then gives the focus back. */
function useModal() {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    return () => element.close();
  }, []);
  return dialog;
}

/** A modal dialog, which is open while it is rendered: `{isOpen && <Dialog …>}`. */
export function Dialog({ title, onClose, wide, children }: Props) {
  const id = useId();
  return (
    <dialog ref={useModal()} class={wide ? "roomy" : undefined} aria-labelledby={id} onClose={onClose}>
      <div class="bar heading">
        <h2 id={id}>{title}</h2>
        <button onClick={onClose}>Close</button>
      </div>
      <div class="stack">{children}</div>
    </dialog>
  );
}

function Question({ question, verb, answer }: { question: string; verb: string; answer(yes: boolean): void }) {
  return (
    <dialog ref={useModal()} role="alertdialog" aria-label={question} onClose={() => answer(false)}>
      <p class="lines">{question}</p>
      <div class="bar answers">
        <button onClick={() => answer(false)}>Cancel</button>
        <button class="primary" onClick={() => answer(true)}>
          {verb}
        </button>
      </div>
    </dialog>
  );
}

/** Asks before something is done. The verb, such as "Delete", is on the button that agrees. */
export function confirm(question: string, verb: string): Promise<boolean> {
  const frame = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      resolve(yes);
      render(null, frame);
      frame.remove();
    };
    render(<Question question={question} verb={verb} answer={answer} />, frame);
  });
}
