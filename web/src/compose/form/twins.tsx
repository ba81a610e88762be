import { useRef, useState } from "preact/hooks";
import { Check } from "../../ui/controls";
import type { Fields, Twin } from "./fields";
import { attempt, fill } from "./fill";
import { TwinDialog } from "./twin";

/** Changes the list at a twin, if that is still where the user saw it. */
function atTwin(twin: Twin, place: number, change: (twins: Twin[]) => Twin[]) {
  return ({ twins }: Fields) => {
    if (JSON.stringify(twins[place]) !== JSON.stringify(twin)) throw new Error("The twins have changed meanwhile.");
    return { twins: change(twins) };
  };
}

export function Twins({ fields }: { fields: Fields }) {
  const [open, setOpen] = useState<{ twin?: Twin; place: number }>();
  const frame = useRef<HTMLDivElement>(null);
  const focus = (selector: string) => frame.current?.querySelector<HTMLElement>(selector)?.focus();
  const save = (next: Twin) => {
    const { twin, place } = open!;
    if (!twin) return attempt(({ twins }) => ({ twins: [...twins, next] }));
    return attempt(atTwin(twin, place, (twins) => twins.with(place, next)));
  };
  const move = async (twin: Twin, place: number, to: number) => {
    await fill(atTwin(twin, place, (twins) => twins.toSpliced(place, 1).toSpliced(to, 0, twin)));
    focus(`li:nth-child(${to + 1}) button`);
  };
  const remove = (twin: Twin, place: number) => {
    focus(".form-add");
    void fill(atTwin(twin, place, (twins) => twins.toSpliced(place, 1)));
  };
  return (
    <div class="stack" ref={frame}>
      <ul class="form-twins">
        {fields.twins.map((twin, place) => {
          const caption = fields.twinCaptions[place]!;
          const isLast = place === fields.twins.length - 1;
          return (
            <li class="bar" key={place}>
              <span class={twin.unread === undefined ? "wide" : "wide fault"}>{caption}</span>
              <button aria-label={`Edit ${caption}`} onClick={() => setOpen({ twin, place })}>
                Edit
              </button>
              <button
                aria-label={`Move up ${caption}`}
                disabled={place === 0}
                onClick={() => move(twin, place, place - 1)}
              >
                ↑
              </button>
              <button
                aria-label={`Move down ${caption}`}
                disabled={isLast}
                onClick={() => move(twin, place, place + 1)}
              >
                ↓
              </button>
              <button aria-label={`Remove ${caption}`} onClick={() => remove(twin, place)}>
                ×
              </button>
            </li>
          );
        })}
      </ul>
      <div class="bar form-spaced">
        <button class="form-add" onClick={() => setOpen({ place: fields.twins.length })}>
          Add a twin
        </button>
        {fields.twins.length > 0 && (
          <Check
            label="Zero position: the diagram itself is not solved"
            on={fields.zeroPosition}
            onChange={(zeroPosition) => void fill({ zeroPosition })}
          />
        )}
      </div>
      {open && <TwinDialog {...open} fields={fields} onSave={save} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
