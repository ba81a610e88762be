import { useState } from "preact/hooks";
import { ask } from "../api";
import { Dialog } from "../ui/dialog";
import { MarkedSolution } from "../ui/marked";
import { messageOf, notify } from "../ui/notice";
import type { Collection, Entry } from "../work/content";
import type { Doc } from "../work/document";
import { openEntry } from "../work/session";
import { Actions } from "./actions";
import { Plate } from "./card";
import { cardOf, useCards } from "./cards";
import { replace } from "./entries";
import type { Listed } from "./listing";
import type { Card } from "./routes";
import { TestProgress } from "./testing";
import { Verdicts } from "./verdicts";

interface Props {
  doc: Doc<Collection>;
  listed: Listed;
  onClose(): void;
}

export function Details({ doc, listed, onClose }: Props) {
  const { entry, number, tests } = listed;
  useCards([entry]);
  const card = cardOf(entry);
  const passages = tests[0]?.marked ?? (card?.solution ? [{ text: card.solution }] : undefined);
  const open = () => {
    onClose();
    openEntry(doc, entry.key);
  };
  const split = async () => replaceBy(doc, entry, { text: entry.text });
  return (
    <Dialog title={`${number}. ${card?.authors?.join(" & ") ?? ""}`} wide onClose={onClose}>
      <div class="bar">
        <button class="primary" hidden={Boolean(card?.unread)} onClick={open}>
          Open
        </button>
        <Actions doc={doc} listed={[listed]} onChanged={onClose} />
      </div>
      <TestProgress doc={doc} />
      {card?.unread ? (
        <Correction doc={doc} entry={entry} card={card} />
      ) : (
        <div class="entry-details">
          <div class="stack">
            <p class="quiet lines">{card?.heading?.join("\n")}</p>
            <div class="entry-diagram">
              <Plate card={card} number={number} />
            </div>
            <p class="lines">{card?.caption?.join("\n")}</p>
          </div>
          <div class="stack">
            {card && card.problems > 1 && (
              <div class="bar">
                <p class="fault">This entry holds {card.problems} problems.</p>
                <button onClick={split}>Split it</button>
              </div>
            )}
            {tests.length === 0 && <p class="fault">{card?.fault}</p>}
            <Verdicts tests={tests} inFull />
            {passages && <h3>Written solution</h3>}
            {passages && <MarkedSolution passages={passages} />}
            {card?.keywords && <h3>Keywords</h3>}
            <p>{card?.keywords?.join(", ")}</p>
            {card?.comments && <h3>Comments</h3>}
            <p class="lines">{card?.comments?.join("\n")}</p>
          </div>
        </div>
      )}
    </Dialog>
  );
}

async function replaceBy(doc: Doc<Collection>, entry: Entry, source: { text: string; format?: string }): Promise<void> {
  const { texts, lost } = await ask("split", source);
  replace(doc, entry, texts);
  if (lost.length > 0) notify(`This could not be kept: ${lost.join("; ")}.`);
}

/** An entry that kelpie cannot read is corrected in the language of its file. */
function Correction({ doc, entry, card }: { doc: Doc<Collection>; entry: Entry; card: Card }) {
  const [text, setText] = useState(card.unread!.text);
  const [fault, setFault] = useState(card.fault);
  const read = () =>
    replaceBy(doc, entry, { text, format: card.unread!.format }).catch((error: unknown) => setFault(messageOf(error)));
  return (
    <>
      <p class="fault" role="status">
        kelpie cannot read this entry: {fault}.
      </p>
      <label class="stack">
        It is saved as it stands in its file, unless you correct it here.
        <textarea
          class="unread-text"
          rows={12}
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="bar answers">
        <button class="primary" onClick={read}>
          Read it again
        </button>
      </div>
    </>
  );
}
