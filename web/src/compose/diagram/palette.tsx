import { useSignal } from "@preact/signals";
import { about } from "../../about";
import { Check } from "../../ui/controls";
import { Dialog } from "../../ui/dialog";
import { Drawing } from "../../ui/drawing";
import { carry, squareAt } from "../../ui/pointer";
import { FairyPicker } from "./fairies";
import { attributes, eraser, game, isChosen, put, rows, toggle, type Figure } from "./men";

function Offer({ man }: { man: Figure }) {
  const press = (start: PointerEvent) => {
    if (start.button !== 0) return;
    carry(start, (start.currentTarget as Element).querySelector("svg"), (event) => {
      const to = squareAt(event);
      return to && put(man, to);
    });
  };
  return (
    <button
      title={man.name}
      aria-label={man.name}
      aria-pressed={isChosen(man)}
      onPointerDown={press}
      onClick={() => toggle(man)}
    >
      <Drawing svg={man.figure} />
    </button>
  );
}

function Attributes() {
  const given = attributes.value;
  const all = about.value.rules.filter((rule) => rule.kind === "attribute");
  const set = (name: string, isGiven: boolean) =>
    (attributes.value = isGiven ? [...given, name] : given.filter((other) => other !== name));
  return (
    <>
      <p class="quiet">Each man that you put on the board gets the attributes that are ticked.</p>
      <ul class="attributes">
        {all.map(({ name, about }) => (
          <li key={name} title={about}>
            <Check label={name} on={given.includes(name)} onChange={(on) => set(name, on)} />
          </li>
        ))}
      </ul>
      {all
        .filter(({ name }) => given.includes(name))
        .map(({ name, about }) => (
          <p class="small">
            <strong>{name}.</strong> {about}
          </p>
        ))}
    </>
  );
}

export function Palette() {
  const dialog = useSignal<"fairy" | "attributes" | undefined>(undefined);
  const close = () => (dialog.value = undefined);
  return (
    <div class="palette">
      <div class="men" role="group" aria-label="Men to put on the board">
        {rows.value.map((row) => (
          <div>
            {row.map((man) => (
              <Offer key={man.letters} man={man} />
            ))}
          </div>
        ))}
      </div>
      <div class="choices">
        <button aria-pressed={isChosen(eraser)} onClick={() => toggle(eraser)}>
          Erase
        </button>
        {!game.value && (
          <>
            <button onClick={() => (dialog.value = "fairy")}>Fairy piece…</button>
            <button class={attributes.value.length > 0 ? "given" : ""} onClick={() => (dialog.value = "attributes")}>
              {attributes.value.join(", ") || "Attributes"}…
            </button>
          </>
        )}
      </div>
      {dialog.value === "fairy" && <FairyPicker onClose={close} />}
      {dialog.value === "attributes" && (
        <Dialog title="Attributes" onClose={close}>
          <Attributes />
        </Dialog>
      )}
    </div>
  );
}
