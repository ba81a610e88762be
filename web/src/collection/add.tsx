import { ask } from "../api";
import { messageOf, notify } from "../ui/notice";
import { collection, newCollection, problem } from "../work/session";
import { guarded } from "../work/waiting";
import { append, untitled } from "./entries";

/** Adds each problem of the text to the open collection, or else to a new one. */
async function add(): Promise<void> {
  const { texts, lost } = await guarded(ask("split", { text: problem.peek().text.peek() }));
  const doc = collection.peek() ?? newCollection(untitled());
  append(doc, texts);
  const { name, entries } = doc.content.peek();
  const last = entries.length;
  const added =
    texts.length === 1
      ? `The problem is no. ${last} of ${name}.`
      : `The ${texts.length} problems are nos. ${last - texts.length + 1} to ${last} of ${name}.`;
  notify(lost.length > 0 ? `${added} This could not be kept: ${lost.join("; ")}.` : added);
}

export function AddToCollection() {
  const name = collection.value?.content.value.name ?? "a new collection";
  return (
    <button
      title={`Adds a copy to ${name}`}
      onClick={() => add().catch((error: unknown) => notify(`The text was not added: ${messageOf(error)}.`))}
    >
      Add to collection
    </button>
  );
}
