import { useState } from "preact/hooks";
import { lists, type Item } from "../../ui/rules-lists";
import { Check, Select } from "../../ui/rules-select";
import { Field } from "./field";
import type { Fields } from "./fields";
import { attempt, fill } from "./fill";
import { RareParts } from "./stipulation";

const setOption = (name: string, to: string | null) => void fill({ options: { [name]: to } });
const typeOption = (name: string, to: string | null) => attempt({ options: { [name]: to } }, name);
const has = (fields: Fields, name: string) => fields.options[name] !== undefined;
const hasTries = (fields: Fields) => has(fields, "Try") || has(fields, "Defence");
const othersOf = (fields: Fields) => lists.value.options.filter(({ value }) => has(fields, value));

/** Says in a line what differs from the usual. */
export function summaryOfOptions(fields: Fields): string {
  const { FirstToMove, MaxSolutions } = fields.options;
  return [
    has(fields, "Try") && "Tries",
    has(fields, "SetPlay") && "Set play",
    has(fields, "NoThreat") && "No threats",
    has(fields, "Duplex") && "Duplex",
    FirstToMove && `${FirstToMove} moves first`,
    MaxSolutions && `Stop at solution ${MaxSolutions}`,
    ...fields.castlings.map(({ name, allowed }) => !allowed && `No ${name}`),
    fields.lastStep && "En passant",
    ...othersOf(fields).map(({ value, label }) => !["Variations", "NoCastling"].includes(value) && label),
  ]
    .filter(Boolean)
    .join(" · ");
}

const starters = [
  { value: "", label: "as usual" },
  { value: "White", label: "White" },
  { value: "Black", label: "Black" },
];

export function Options({ fields }: { fields: Fields }) {
  const toggle = (label: string, name: string) => (
    <Check label={label} on={has(fields, name)} onChange={(on) => setOption(name, on ? "" : null)} />
  );
  const showTries = (on: boolean) => void fill({ options: on ? { Try: "" } : { Try: null, Defence: null } });
  return (
    <>
      <div class="bar form-spaced">
        <Check label="Tries" on={hasTries(fields)} onChange={showTries} />
        {toggle("Set play", "SetPlay")}
        <Check label="Threats" on={!has(fields, "NoThreat")} onChange={(on) => setOption("NoThreat", on ? null : "")} />
        {toggle("Duplex", "Duplex")}
        <RareParts parts={fields.stipulation} onChange={(stipulation, group) => attempt({ stipulation }, group)} />
      </div>
      <div class="bar form-spaced">
        <label class="bar">
          First to move
          <Select
            label="First to move"
            items={starters}
            value={fields.options.FirstToMove ?? ""}
            onChange={(side) => setOption("FirstToMove", side || null)}
          />
        </label>
        <label class="bar">
          Stop at solution
          <Field
            label="Stop at solution"
            value={fields.options.MaxSolutions ?? ""}
            attributes={{ type: "number", min: 1 }}
            onType={(count) => typeOption("MaxSolutions", count || null)}
          />
        </label>
      </div>
      <Rights fields={fields} />
      <OtherOptions fields={fields} />
    </>
  );
}

/** Offers only the castlings and double steps that the diagram suggests. */
function Rights({ fields }: { fields: Fields }) {
  const steps = fields.doubleSteps.map((value) => ({ value, label: `after ${value.slice(0, 2)}–${value.slice(-2)}` }));
  return (
    <div class="bar form-spaced">
      {fields.castlings.map(({ name, rook, allowed }) => (
        <Check label={`${name} is allowed`} on={allowed} onChange={(on) => void fill({ castlings: { [rook]: on } })} />
      ))}
      {(steps.length > 0 || fields.lastStep !== "") && (
        <label class="bar">
          En passant
          <Select
            label="En passant"
            items={[{ value: "", label: "not allowed" }, ...steps]}
            value={fields.lastStep}
            onChange={(lastStep) => void fill({ lastStep })}
          />
        </label>
      )}
    </div>
  );
}

function OtherOptions({ fields }: { fields: Fields }) {
  const offered = lists.value.options.filter(({ value }) => !has(fields, value));
  const add = (name: string) => setOption(name, offered.find(({ value }) => value === name)?.example ?? "");
  return (
    <div class="bar">
      {othersOf(fields).map(({ value: name, label, example }) => (
        <span class="rules-chip form-option" key={name}>
          <span>{label}</span>
          {example && (
            <Field label={label} value={fields.options[name]!} needsValue onType={(to) => typeOption(name, to)} />
          )}
          <button aria-label={`Remove: ${label}`} onClick={() => setOption(name, null)}>
            ×
          </button>
        </span>
      ))}
      <AddOption key="add" items={offered} onAdd={add} />
    </div>
  );
}

/** The arrow keys change a closed list, so an option is added only by the button. */
function AddOption({ items, onAdd }: { items: Item[]; onAdd(name: string): void }) {
  const [name, setName] = useState("");
  const add = () => {
    onAdd(name);
    setName("");
  };
  return (
    <span class="bar">
      <Select label="Another option" prompt="Another option…" items={items} value={name} onChange={setName} />
      <button disabled={!name} onClick={add}>
        Add the option
      </button>
    </span>
  );
}
