import "./work.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { copyText } from "../ui/clipboard";
import { Dialog } from "../ui/dialog";
import type { Kind } from "./content";
import type { Doc } from "./document";
import { emptyBoard } from "./examples";
import { Gallery } from "./gallery";
import { DocumentList, gameTitle } from "./list";
import { collection, game, linkTo, openSample, problem, view } from "./session";
import { shownHistory, travel } from "./undo";

export function ProblemToolbar() {
  return (
    <>
      <button onClick={() => openSample(emptyBoard)}>New</button>
      <ListButton kind="problem" />
      <DialogButton label="Examples">{(close) => <Gallery onClose={close} />}</DialogButton>
      <UndoButtons />
      <button onClick={copyLink}>Copy link</button>
    </>
  );
}

export function DocumentBar({ kind }: { kind: "collection" | "game" }) {
  const doc = { collection, game }[kind].value as Doc<Named> | undefined;
  return (
    <div class="bar toolbar">
      <ListButton kind={kind} />
      {doc && <DialogButton label="Rename">{(close) => <Rename doc={doc} onClose={close} />}</DialogButton>}
      {doc && <UndoButtons />}
    </div>
  );
}

/** Says that the open problem is an entry of a collection, if it is. */
export function EntryLine() {
  const entry = problem.value.entry;
  if (!entry) return null;
  const show = () => {
    collection.value = entry.collection;
    view.value = "Collection";
  };
  return (
    <p class="entry-line">
      You are editing no. {entry.place.value + 1} of{" "}
      <button class="link" onClick={show}>
        {entry.collection.content.value.name}
      </button>
    </p>
  );
}

function copyLink(): void {
  void copyText(linkTo(problem.peek().text.peek()), "A link that holds the problem has been copied.");
}

function UndoButtons() {
  const history = shownHistory.value;
  return (
    <span class="joined">
      <button disabled={!history?.canUndo.value} title="Ctrl+Z" onClick={() => travel("undo")}>
        Undo
      </button>
      <button disabled={!history?.canRedo.value} title="Ctrl+Shift+Z" onClick={() => travel("redo")}>
        Redo
      </button>
    </span>
  );
}

function DialogButton({ label, children }: { label: string; children(close: () => void): ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && children(() => setOpen(false))}
    </>
  );
}

function ListButton({ kind }: { kind: Kind }) {
  return <DialogButton label={`My ${kind}s`}>{(close) => <DocumentList kind={kind} onClose={close} />}</DialogButton>;
}

interface Named {
  name?: string;
  game?: string;
}

function Rename({ doc, onClose }: { doc: Doc<Named>; onClose(): void }) {
  const { name, game = "" } = doc.content.peek();
  const rename = (event: SubmitEvent) => {
    event.preventDefault();
    const typed = String(new FormData(event.target as HTMLFormElement).get("name")).trim();
    if (typed) doc.change((draft) => (draft.name = typed));
    onClose();
  };
  return (
    <Dialog title="Rename" onClose={onClose}>
      <form class="bar" onSubmit={rename}>
        <input class="wide" name="name" aria-label="Name" defaultValue={name ?? gameTitle(game)} required autofocus />
        <button class="primary">Rename</button>
      </form>
    </Dialog>
  );
}
