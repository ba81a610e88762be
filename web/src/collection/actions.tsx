import { notify } from "../ui/notice";
import { counted } from "../wording";
import type { Collection } from "../work/content";
import type { Doc } from "../work/document";
import { duplicate, move, remove } from "./entries";
import { all, reveal, type Listed } from "./listing";
import { NumberForm } from "./number";
import { isTesting, test } from "./testing";

interface Props {
  doc: Doc<Collection>;
  listed: Listed[];
  /** The entries have been moved, copied or removed. */
  onChanged?(): void;
}

/** What can be done to one entry, or to those that are selected. */
export function Actions({ doc, listed, onChanged }: Props) {
  const keys = new Set(listed.map(({ entry }) => entry.key));
  const first = listed[0]!;
  const subject = listed.length === 1 ? `No. ${first.number} has` : `${counted(listed.length, "problem")} have`;
  const moveTo = (number: number) => {
    move(doc, keys, number);
    onChanged?.();
    reveal(first.entry.key);
  };
  const copy = () => {
    duplicate(doc, keys);
    onChanged?.();
  };
  const drop = () => {
    remove(doc, keys);
    onChanged?.();
    notify(`${subject} been removed. Undo takes that back.`);
  };
  return (
    <>
      <button disabled={isTesting.value} onClick={() => test(doc, listed)}>
        Test
      </button>
      <button onClick={copy}>Duplicate</button>
      <button onClick={drop}>Remove</button>
      <NumberForm label="Move to no." verb="Move" most={all.value.length} onNumber={moveTo} />
    </>
  );
}
