import { useSignal } from "@preact/signals";
import { ask } from "../api";
import { downloadFile, fileName } from "../files";
import { Dialog } from "../ui/dialog";
import { messageOf } from "../ui/notice";
import { counted } from "../wording";
import type { Collection } from "../work/content";
import type { Doc } from "../work/document";
import { setting } from "../work/setting";
import { Choice } from "./choice";
import { Losses } from "./losses";
import { packTexts, type Saved } from "./routes";

const format = setting("collectionFormat", "olive");

const formats: [string, string, string][] = [
  ["olive", "Olive", "for Olive and the YACPDB"],
  ["popeye", "Popeye", "for Popeye"],
  ["pgn", "PGN", "for chess programs and databases"],
  ["epd", "EPD", "one line for each problem, for engines"],
];

export function SaveDialog({ doc, onClose }: { doc: Doc<Collection>; onClose(): void }) {
  const isBusy = useSignal(false);
  const fault = useSignal("");
  const saved = useSignal<Saved | undefined>(undefined);
  const { name, entries } = doc.content.value;
  const save = async () => {
    isBusy.value = true;
    fault.value = "";
    saved.value = undefined;
    try {
      const file = await ask("save", { packed: await packTexts(entries), format: format.value });
      saved.value = { ...file, name: fileName(name, file.name) };
      downloadFile(saved.value);
      if (file.lost.length === 0) onClose();
    } catch (error) {
      fault.value = `Nothing was saved: ${messageOf(error)}.`;
    }
    isBusy.value = false;
  };
  return (
    <Dialog title="Save as a file" onClose={onClose}>
      <Choice legend="Format" options={formats} chosen={format} />
      <p class="fault" role="alert">
        {fault.value}
      </p>
      {saved.value && <Losses title={`${saved.value.name} is saved, with these limits`} lost={saved.value.lost} />}
      <div class="bar answers">
        <button class="primary" disabled={isBusy.value} onClick={save}>
          {isBusy.value ? "Saving…" : `Save ${counted(entries.length, "problem")}`}
        </button>
      </div>
    </Dialog>
  );
}
