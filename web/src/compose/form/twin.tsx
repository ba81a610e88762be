// The dialog in which one twin is made of changes.

import { useEffect, useState } from "preact/hooks";
import { Check, Select } from "../../ui/controls";
import { Dialog } from "../../ui/dialog";
import { ChangeControls, changeKinds, newChange } from "./change";
import type { Change, Fields, Twin } from "./fields";

interface Props {
  fields: Fields;
  /** It is absent if the twin is new. */
  twin?: Twin;
  place: number;
  /** Answers why the twin is refused, or with nothing. */
  onSave(twin: Twin): Promise<string>;
  onClose(): void;
}

let lastKey = 0;
const keyed = (change: Change) => ({ key: ++lastKey, change });

export function TwinDialog({ fields, twin, place, onSave, onClose }: Props) {
  const [rows, setRows] = useState(() => (twin?.changes.length ? twin.changes : [{ kind: "move" }]).map(keyed));
  const [continued, setContinued] = useState(twin?.continued ?? false);
  const [fault, setFault] = useState("");
  const [isSaving, setSaving] = useState(false);
  useEffect(() => setFault(""), [rows]);
  const revise = (key: number, next: (change: Change) => Change) =>
    setRows((all) => all.map((row) => (row.key === key ? { key, change: next(row.change) } : row)));
  const save = async () => {
    if (isSaving) return;
    setSaving(true);
    const refusal = await onSave({ continued, changes: rows.map(({ change }) => change), remarks: twin?.remarks });
    setSaving(false);
    if (refusal) setFault(refusal);
    else onClose();
  };
  const saveOnEnter = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.target as Element).matches("input[list]")) return;
    // The key would otherwise press the button that gets the focus back.
    event.preventDefault();
    void save();
  };
  return (
    <Dialog title={twin ? "Change the twin" : "New twin"} onClose={onClose}>
      {twin?.unread && <p class="quiet">This will replace “{twin.unread}”, which has a fault.</p>}
      {rows.map(({ key, change }) => (
        <div class="form-change" key={key} onKeyDown={saveOnEnter}>
          <div class="bar">
            <Select
              label="Kind of change"
              items={changeKinds}
              value={change.kind}
              onChange={(kind) => revise(key, () => newChange(kind, fields))}
            />
            <ChangeControls
              fields={fields}
              change={change}
              onChange={(parts) => revise(key, (old) => ({ ...old, ...parts }))}
            />
          </div>
          {rows.length > 1 && (
            <button aria-label="Remove the change" onClick={() => setRows(rows.filter((row) => row.key !== key))}>
              ×
            </button>
          )}
        </div>
      ))}
      <datalist id="form-units">
        {fields.units.map(({ value, label }) => (
          <option value={value}>{label}</option>
        ))}
      </datalist>
      <div class="bar form-spaced">
        <button onClick={() => setRows([...rows, keyed({ kind: "move" })])}>Another change</button>
        {(place > 0 || continued) && (
          <Check label="Continue from the twin before" on={continued} onChange={setContinued} />
        )}
      </div>
      <p class="fault" role="alert">
        {fault}
      </p>
      <div class="bar answers">
        <button class="primary" onClick={save}>
          {twin ? "Apply" : "Add"}
        </button>
      </div>
    </Dialog>
  );
}
