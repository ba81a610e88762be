// What can be done with the position as a whole.

import { signal, useSignal } from "@preact/signals";
import { ask } from "../../api";
import { downloadFile } from "../../files";
import { copyText } from "../../ui/clipboard";
import { notifyError } from "../../ui/notice";
import { text, turned } from "../state";
import { edit, inA, type Edited } from "./edit";
import { PasteDialog } from "./paste";

declare module "../../api" {
  interface Routes {
    diagram: [Typed & { format: string }, StoredFile];
    fen: [Edited, { fen: string; lacksAttributes: boolean }];
  }
}

/** Each has kelpie's word for it, its sign, and the words that follow the verb. */
const transformations: Record<string, [transform: string, sign: string, how: string][]> = {
  Shift: [
    ["left", "←", "left"],
    ["up", "↑", "up"],
    ["down", "↓", "down"],
    ["right", "→", "right"],
  ],
  Mirror: [
    ["mirror-files", "⇄", "left–right"],
    ["mirror-ranks", "⇅", "top–bottom"],
  ],
  Rotate: [
    ["rotate-left", "↺", "left"],
    ["rotate-right", "↻", "right"],
  ],
};

function Transformations() {
  return (
    <>
      <div class="bar groups">
        {Object.entries(transformations).map(([verb, ways]) => (
          <span class="bar">
            <span class="quiet">{verb}</span>
            {ways.map(([transform, sign, how]) => (
              <button aria-label={`${verb} ${how}`} title={`${verb} ${how}`} onClick={() => edit({ transform })}>
                {sign}
              </button>
            ))}
          </span>
        ))}
        <button onClick={() => edit({ transform: "swap-colours" })}>Swap colours</button>
      </div>
      <p class="quiet small">Only the men move. Squares in twins, conditions and your solution stay as they are.</p>
    </>
  );
}

async function copyFEN(): Promise<void> {
  const { fen, lacksAttributes } = await ask("fen", { text: text.peek(), inA: inA.peek() });
  await copyText(fen, `Copied: ${fen}`, lacksAttributes ? "This notation cannot hold the attributes of the men." : "");
}

function Exchange() {
  const isPasting = useSignal(false);
  const save = (format: string) => ask("diagram", { text: text.peek(), format }).then(downloadFile, notifyError);
  return (
    <div class="bar">
      <button onClick={() => copyFEN().catch(notifyError)}>Copy FEN</button>
      <button onClick={() => (isPasting.value = true)}>Paste FEN…</button>
      <span class="bar">
        <span class="quiet">Download</span>
        {["SVG", "PNG", "PDF"].map((format) => (
          <button aria-label={`Download the diagram as ${format}`} onClick={() => save(format.toLowerCase())}>
            {format}
          </button>
        ))}
      </span>
      {isPasting.value && <PasteDialog onClose={() => (isPasting.value = false)} />}
    </div>
  );
}

function Keys() {
  return (
    <p class="quiet small">
      Drag men on and off the board, or choose one and click squares. On the board, the arrow keys choose a square and
      K, Q, R, B, S or P puts a man there; F puts the fairy piece. Capitals are white, and Alt makes a neutral. Enter
      lifts a man or puts him down, and Delete removes him.
    </p>
  );
}

const drawers = { Transform: Transformations, "FEN, image": Exchange, Keys };
const opened = signal<keyof typeof drawers | undefined>(undefined);

export function Tools() {
  const Drawer = opened.value && drawers[opened.value];
  return (
    <div class="stack tools">
      <div class="actions plain">
        <button title="See the board from the other side" onClick={() => (turned.value = !turned.value)}>
          Turn
        </button>
        <button title="Take off the men, with the credits, twins and solution" onClick={() => edit({ clearAll: true })}>
          Clear
        </button>
        <button title="Set up the men for a game" onClick={() => edit({ array: true })}>
          Game array
        </button>
        {(Object.keys(drawers) as (keyof typeof drawers)[]).map((name) => (
          <button
            class="opener"
            aria-expanded={name === opened.value}
            onClick={() => (opened.value = name === opened.value ? undefined : name)}
          >
            {name}
          </button>
        ))}
      </div>
      {Drawer && (
        <div class="card">
          <Drawer />
        </div>
      )}
    </div>
  );
}
