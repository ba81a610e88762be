import { useEffect, useState } from "preact/hooks";
import { about } from "../about";
import { confirm, Dialog } from "../ui/dialog";
import { counted } from "../wording";
import { ProblemCard } from "./card";
import type { Kind } from "./content";
import type { Head } from "./database";
import { list } from "./library";
import { collection, deleteDocument, game, openDocument, problem } from "./session";
import { isOpenInAnyOtherTab } from "./tabs";

const shownAtFirst = 20;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A game without a name of its own is called after its rules. */
export function gameTitle(title: string): string {
  const rules = about.value.rules.find((rule) => rule.kind === "game" && rule.name === title);
  return rules?.spellings[0] ?? title;
}

function titleOf({ kind, title }: Head): string {
  return kind === "game" ? gameTitle(title) : title;
}

function sizeOf({ kind, size }: Head): string {
  return counted(size, kind === "game" ? "single move" : "problem");
}

/** The user's documents of one kind, to open or delete. */
export function DocumentList({ kind, onClose }: { kind: Kind; onClose(): void }) {
  const [heads, setHeads] = useState<Head[]>();
  const [words, setWords] = useState("");
  const [most, setMost] = useState(shownAtFirst);
  useEffect(() => void list(kind).then(setHeads), [kind]);

  const open = (head: Head) => openDocument(kind, head.key).finally(onClose);
  const remove = async (head: Head) => {
    const name = kind === "problem" ? "this problem" : `“${titleOf(head)}” with its ${sizeOf(head)}`;
    const warning = (await isOpenInAnyOtherTab(head.key)) ? "Another tab has it open. " : "";
    if (!(await confirm(`Delete ${name}? ${warning}This cannot be undone.`, "Delete"))) return;
    await deleteDocument(head.key);
    setHeads(await list(kind));
  };
  const isWanted = (head: Head) =>
    words.split(" ").every((word) => titleOf(head).toLowerCase().includes(word.toLowerCase()));
  const found = heads?.filter(isWanted) ?? [];
  const Item = kind === "problem" ? ProblemItem : NamedItem;

  return (
    <Dialog title={`My ${kind}s`} wide={kind === "problem"} onClose={onClose}>
      {heads?.length === 0 && (
        <p class="empty quiet">Nothing is here yet. Each {kind} that you work on is kept by itself.</p>
      )}
      {(words || found.length > 4) && (
        <input
          type="search"
          aria-label="Search"
          placeholder="Search"
          onInput={(event) => setWords(event.currentTarget.value)}
        />
      )}
      {words && found.length === 0 && <p class="empty quiet">No {kind} has these words.</p>}
      <ul class={kind === "problem" ? "cards" : "stack"}>
        {found.slice(0, most).map((head) => (
          <Item key={head.key} head={head} onOpen={() => open(head)} onDelete={() => remove(head)} />
        ))}
      </ul>
      {found.length > most && <button onClick={() => setMost(2 * most)}>Show more</button>}
    </Dialog>
  );
}

interface ItemProps {
  head: Head;
  onOpen(): void;
  onDelete(): void;
}

function ProblemItem({ head, onOpen, onDelete }: ItemProps) {
  return (
    <ProblemCard text={head.title} onOpen={onOpen}>
      <div class="bar">
        <Remarks head={head} />
        <button class="plain" onClick={onDelete}>
          Delete
        </button>
      </div>
    </ProblemCard>
  );
}

function NamedItem({ head, onOpen, onDelete }: ItemProps) {
  return (
    <li class="card named-card">
      <button class="opener" onClick={onOpen}>
        <strong>{titleOf(head)}</strong>
        <span>{sizeOf(head)}</span>
        <Remarks head={head} />
      </button>
      <button class="plain" onClick={onDelete}>
        Delete
      </button>
    </li>
  );
}

function Remarks({ head }: { head: Head }) {
  const open = { problem: problem.value.doc, collection: collection.value, game: game.value }[head.kind];
  const remarks = [dates.format(head.changed), head.isCopy && "copy", open?.key.value === head.key && "open now"];
  return <span class="quiet small remarks">{remarks.filter(Boolean).join(" · ")}</span>;
}
