// The choice of fairy conditions, for a problem, a twin or a game.

import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../../api";
import { messageOf, notify, notifyError } from "../notice";
import { ConditionDialog } from "./dialog";
import { captionOf, offerOf, type Choice, type Offer } from "./lists";
import { ConditionSearch } from "./search";
import "./rules.css";

/** Makes other conditions of the present ones, which may be newer than those on the screen. */
export type Edit = (chosen: Choice[]) => Choice[];

interface Props {
  chosen: Choice[];
  /** Answers why the edit is refused, or with nothing. */
  onEdit(edit: Edit): Promise<string>;
}

const isSame = (a: Choice, b?: Choice) => JSON.stringify(a) === JSON.stringify(b);

/** Puts a choice in the place of an old one, or else at the end. */
const putting =
  (choice: Choice, old?: Choice): Edit =>
  (all) =>
    all.some((one) => isSame(one, old)) ? all.map((one) => (isSame(one, old) ? choice : one)) : [...all, choice];

export function ChosenConditions({ chosen, onEdit }: Props) {
  const [open, setOpen] = useState<{ offer: Offer; choice?: Choice }>();
  const frame = useRef<HTMLDivElement>(null);
  const edit = (change: Edit) => void onEdit(change).then((refusal) => refusal && notify(refusal));
  const choiceOf = (offer: Offer) => chosen.find(({ name }) => name === offer.name);
  const explain = (offer?: Offer, choice?: Choice) => offer && setOpen({ offer, choice });
  const choose = (offer: Offer) => {
    if (offer.required || choiceOf(offer)) explain(offer, choiceOf(offer));
    else edit(putting({ name: offer.name }, { name: offer.name }));
  };
  const remove = (choice: Choice) => {
    frame.current!.querySelector("input")!.focus();
    edit((all) => all.filter((one) => !isSame(one, choice)));
  };
  return (
    <div class="bar rules" ref={frame}>
      {chosen.map((choice, place) => (
        <span class="rules-chip" key={place}>
          <button type="button" title="The rule and its variants" onClick={() => explain(offerOf(choice.name), choice)}>
            {captionOf(choice)}
          </button>
          <button type="button" aria-label={`Remove ${captionOf(choice)}`} onClick={() => remove(choice)}>
            ×
          </button>
        </span>
      ))}
      <ConditionSearch key="search" onChoose={choose} onExplain={(offer) => explain(offer, choiceOf(offer))} />
      {open && (
        <ConditionDialog
          {...open}
          onApply={(choice) => onEdit(putting(choice, open.choice))}
          onClose={() => setOpen(undefined)}
        />
      )}
    </div>
  );
}

/** Chooses conditions that are kept as the English words which would follow the command Condition. */
export function ConditionPicker({ value, onChange }: { value: string; onChange(words: string): void }) {
  const [read, setRead] = useState({ words: "", chosen: [] as Choice[] });
  /** The last answer, which may still be on its way, and the words that it is for. */
  const latest = useRef(Promise.resolve(read));
  const words = useRef("");
  useEffect(() => {
    if (value === words.current) return;
    words.current = value;
    latest.current = ask("conditions", { words: value }).catch((error: unknown) => {
      notifyError(error);
      return { words: value, chosen: [] };
    });
    void latest.current.then((answer) => value === words.current && setRead(answer));
  }, [value]);
  const onEdit = async (edit: Edit) => {
    const before = latest.current;
    const after = before.then(({ chosen }) => ask("conditions", { chosen: edit(chosen) }));
    latest.current = after.catch(() => before);
    try {
      const answer = await after;
      words.current = answer.words;
      setRead(answer);
      onChange(answer.words);
      return "";
    } catch (error) {
      return messageOf(error);
    }
  };
  return <ChosenConditions chosen={read.chosen} onEdit={onEdit} />;
}
