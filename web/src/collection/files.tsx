// What the view says and asks while a file is opened, and after.

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Dialog } from "../ui/dialog";
import { counted } from "../wording";
import { Choice } from "./choice";
import { narrow, shownDoc } from "./listing";
import { Losses } from "./losses";
import {
  arriving,
  cancelOpening,
  codePageQuestion,
  loading,
  openFile,
  refusal,
  remarks,
  type Remarks,
} from "./opening";

export function OpenButton({ isPrimary }: { isPrimary: boolean }) {
  const picker = useRef<HTMLInputElement>(null);
  const open = () => {
    const file = picker.current!.files?.[0];
    picker.current!.value = "";
    if (file) void openFile({ file });
  };
  return (
    <>
      <button class={isPrimary ? "primary" : undefined} onClick={() => picker.current!.click()}>
        Open a file
      </button>
      <input ref={picker} type="file" hidden onChange={open} />
    </>
  );
}

export function FileNews() {
  const news = loading.news.value;
  if (codePageQuestion.value) return <CodePageDialog {...codePageQuestion.value} />;
  if (arriving.value)
    return (
      <div class="bar">
        <p role="status">
          {news?.tasks
            ? "You can search already. Editing, testing and saving follow in a moment."
            : "The file is being read."}
        </p>
        <progress class="wide" aria-label="Progress" value={news?.done ?? 0} max={news?.tasks || 1} />
        <button onClick={cancelOpening}>Cancel</button>
      </div>
    );
  if (refusal.value)
    return (
      <div class="file-news callout" role="alert">
        <p class="fault">{refusal.value}</p>
        <button onClick={() => (refusal.value = "")}>Close</button>
      </div>
    );
  return remarks.value && remarks.value.collection === shownDoc.value?.id ? <FileRemarks {...remarks.value} /> : null;
}

function FileRemarks({ opening, lost, refused, unstated }: Remarks) {
  if (lost.length + refused === 0) return null;
  const again = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    void openFile({ ...opening, stipulation: event.currentTarget.querySelector("input")!.value });
  };
  return (
    <div class="file-news callout" role="status">
      <div class="stack">
        {refused > 0 && (
          <div class="bar">
            <p>
              kelpie cannot test {counted(refused, "entry", "entries")}. Such entries are kept, and saved with the
              others.
            </p>
            <button onClick={() => narrow("", "refused")}>Show which</button>
          </div>
        )}
        {unstated > 0 && (
          <form class="bar" onSubmit={again}>
            <label class="bar">
              Stipulation for {counted(unstated, "entry that has", "entries that have")} none
              <input size={6} placeholder="#2" required />
            </label>
            <button>Open the file again with it</button>
          </form>
        )}
        <Losses title="A saved copy will differ from the file" lost={lost} />
      </div>
      <button onClick={() => (remarks.value = undefined)}>Close</button>
    </div>
  );
}

function CodePageDialog({ opening, choices }: NonNullable<typeof codePageQuestion.value>) {
  const encoding = useSignal(choices[0]!.name);
  return (
    <Dialog title={`The alphabet of ${opening.file.name}`} onClose={() => (codePageQuestion.value = undefined)}>
      <Choice
        legend="Which of these is spelt right?"
        options={choices.map(({ name, label, sample }) => [name, sample, label])}
        chosen={encoding}
      />
      <div class="bar answers">
        <button class="primary" onClick={() => openFile({ ...opening, encoding: encoding.value })}>
          Open
        </button>
      </div>
    </Dialog>
  );
}
