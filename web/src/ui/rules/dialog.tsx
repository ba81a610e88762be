// One condition: its rule, and the controls for its variants.

import { useEffect, useState } from "preact/hooks";
import { Check, Select } from "../controls";
import { Dialog } from "../dialog";
import { Arguments } from "./arguments";
import { formsOf, type Choice, type Offer, type Word } from "./lists";

interface Props {
  offer: Offer;
  /** It is absent if the condition has yet to be added. */
  choice?: Choice;
  /** Answers why the choice is refused, or with nothing. */
  onApply(choice: Choice): Promise<string>;
  onClose(): void;
}

export function ConditionDialog({ offer, choice, onApply, onClose }: Props) {
  const [draft, setDraft] = useState<Choice>(choice ?? { name: offer.name });
  const [fault, setFault] = useState("");
  useEffect(() => setFault(""), [draft]);
  const apply = async () => {
    const refusal = await onApply(draft);
    if (refusal) setFault(refusal);
    else onClose();
  };
  const bound = formsOf(offer).map(({ name }, i) => ({ value: name, label: ["both sides", "White", "Black"][i]! }));
  const [rule, ...more] = offer.paragraphs;
  return (
    <Dialog title={offer.printed} onClose={onClose}>
      <p class="rules-text">{rule}</p>
      {more.length > 0 && (
        <details>
          <summary>The rest of the rule</summary>
          {more.map((paragraph) => (
            <p class="rules-text">{paragraph}</p>
          ))}
        </details>
      )}
      <div class="bar">
        <Arguments
          word={offer}
          value={draft.arguments ?? ""}
          onChange={(to) => setDraft({ ...draft, arguments: to })}
        />
      </div>
      <div class="rules-variants">
        {offer.oneSided && (
          <div class="rules-group">
            <span>Holds for</span>
            <Select
              label="Holds for"
              items={bound}
              value={draft.name}
              onChange={(name) => setDraft({ ...draft, name })}
            />
          </div>
        )}
        <Variants
          offered={offer.variants}
          chosen={draft.variants ?? []}
          onChange={(variants) => setDraft({ ...draft, variants })}
        />
      </div>
      <p class="fault" role="alert">
        {fault}
      </p>
      <div class="bar answers">
        <button type="button" class="primary" onClick={() => void apply()}>
          {choice ? "Apply" : "Add"}
        </button>
      </div>
    </Dialog>
  );
}

function Variants({ offered, chosen, onChange }: { offered: Word[]; chosen: Choice[]; onChange(to: Choice[]): void }) {
  const lastOf = (words: Word[]) => chosen.findLast(({ name }) => words.some((word) => word.name === name));
  const choose = (words: Word[], name: string) => {
    const others = chosen.filter((variant) => !words.some((word) => word.name === variant.name));
    onChange(name ? [...others, { name }] : others);
  };
  const argumentsOf = (words: Word[]) => {
    const variant = lastOf(words);
    const word = words.find(({ name }) => name === variant?.name);
    if (!variant || !word?.takes) return null;
    const revise = (to: string) => onChange(chosen.map((old) => (old === variant ? { ...old, arguments: to } : old)));
    return (
      <div class="bar rules-row">
        <Arguments word={word} value={variant.arguments ?? ""} onChange={revise} />
      </div>
    );
  };
  const groups = [...new Set(offered.flatMap(({ group }) => group ?? []))];
  return (
    <>
      {groups.map((group) => {
        const words = offered.filter((word) => word.group === group);
        const items = [{ value: "", label: "as usual" }, ...words.map((w) => ({ value: w.name, label: w.printed }))];
        return (
          <>
            <div class="rules-group">
              <span>{group}</span>
              <Select
                label={group}
                items={items}
                value={lastOf(words)?.name ?? ""}
                onChange={(to) => choose(words, to)}
              />
            </div>
            {argumentsOf(words)}
          </>
        );
      })}
      {offered
        .filter(({ group }) => !group)
        .map((word) => (
          <>
            <Check label={word.printed} on={!!lastOf([word])} onChange={(on) => choose([word], on ? word.name : "")} />
            {argumentsOf([word])}
          </>
        ))}
    </>
  );
}
