// The controls for each kind of change in a twin.

import { useEffect, useRef, useState } from "preact/hooks";
import { about } from "../../about";
import { ask } from "../../api";
import { itemsOf, Select } from "../../ui/controls";
import { messageOf, notify } from "../../ui/notice";
import { lists, sides } from "../../ui/rules/lists";
import { ChosenConditions } from "../../ui/rules/picker";
import type { Change, Fields, Stipulation } from "./fields";
import { StipulationControls } from "./stipulation";

export const changeKinds = Object.entries({
  move: "Move a unit",
  exchange: "Exchange two units",
  add: "Add a unit",
  remove: "Remove a unit",
  substitute: "Replace a kind of piece",
  rotate: "Rotate the board",
  mirror: "Mirror the board",
  shift: "Shift all units",
  PolishType: "Change all colours (Polish)",
  stipulation: "Another stipulation",
  condition: "Other conditions",
}).map(([value, label]) => ({ value, label }));

const symmetriesFor = (kind: string, fields: Fields) =>
  fields.symmetries.filter(({ group }) => group === kind).map(({ value, label }) => ({ value, label }));

export function newChange(kind: string, fields: Fields): Change {
  const usual: Record<string, Omit<Change, "kind">> = {
    add: { side: "White", piece: "P" },
    substitute: { old: "R", piece: "B" },
    stipulation: { sign: fields.stipulation.sign },
    condition: { conditions: fields.conditions },
  };
  return { kind, symmetry: symmetriesFor(kind, fields)[0]?.value, ...usual[kind] };
}

interface Props {
  fields: Fields;
  change: Change;
  onChange(parts: Partial<Change>): void;
}

export function ChangeControls(props: Props) {
  const { fields, change, onChange } = props;
  const square = (part: "from" | "to", word: string, label: string) => (
    <span class="bar">
      {word}
      <input
        class="form-square"
        aria-label={label}
        placeholder={part === "from" ? "a1" : "b2"}
        list="form-units"
        autocapitalize="off"
        value={change[part] ?? ""}
        onInput={(event) => onChange({ [part]: event.currentTarget.value })}
      />
    </span>
  );
  const pieces = [...lists.value.pieces, ...fields.ownPieces];
  const piece = (part: "old" | "piece", label: string) => (
    <Select label={label} items={pieces} value={change[part] ?? ""} onChange={(to) => onChange({ [part]: to })} />
  );
  switch (change.kind) {
    case "move":
      return [square("from", "from", "From square"), square("to", "to", "To square")];
    case "shift":
      return [square("from", "as from", "From square"), square("to", "to", "To square")];
    case "exchange":
      return [square("from", "on", "On one square"), square("to", "and", "And the other square")];
    case "remove":
      return square("from", "from", "From square");
    case "add":
      return [
        <Select label="Colour" items={sides} value={change.side ?? ""} onChange={(side) => onChange({ side })} />,
        <Attribute {...props} />,
        piece("piece", "Piece"),
        square("to", "on", "On square"),
      ];
    case "substitute":
      return [piece("old", "Old piece"), <span>by</span>, piece("piece", "New piece")];
    case "rotate":
    case "mirror":
      return (
        <Select
          label="How"
          items={symmetriesFor(change.kind, fields)}
          value={change.symmetry ?? ""}
          onChange={(symmetry) => onChange({ symmetry })}
        />
      );
    case "stipulation":
      return <TwinStipulation {...props} />;
    case "condition":
      return <TwinConditions {...props} />;
  }
  return null;
}

function Attribute({ change, onChange }: Props) {
  const names = about.value.rules.filter(({ kind }) => kind === "attribute").map(({ name }) => name);
  return (
    <Select
      label="Attribute"
      items={[{ value: "", label: "plain" }, ...itemsOf(names)]}
      value={change.attributes?.join(" ") ?? ""}
      onChange={(name) => onChange({ attributes: name ? [name] : [] })}
    />
  );
}

function TwinConditions({ change, onChange }: Props) {
  const chosen = change.conditions ?? [];
  return (
    <ChosenConditions
      chosen={chosen}
      onEdit={(edit) => {
        onChange({ conditions: edit(chosen) });
        return Promise.resolve("");
      }}
    />
  );
}

function TwinStipulation({ fields: { text }, change, onChange }: Props) {
  const [parts, setParts] = useState<Stipulation>();
  const sign = useRef(Promise.resolve(change.sign ?? ""));
  const revise = async (changes?: Partial<Stipulation>) => {
    const before = sign.current;
    const after = before.then((sign) => ask("stipulation", { text, sign, changes }));
    sign.current = after.then(({ sign }) => sign).catch(() => before);
    try {
      const answer = await after;
      setParts(answer);
      onChange({ sign: answer.sign });
      return "";
    } catch (error) {
      return messageOf(error);
    }
  };
  useEffect(() => void revise().then((refusal) => refusal && notify(refusal)), []);
  return <div class="bar form-stipulation">{parts && <StipulationControls parts={parts} onChange={revise} />}</div>;
}
