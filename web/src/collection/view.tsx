import "./collection.css";
import "./given";
import { useSignal } from "@preact/signals";
import { counted, numeral } from "../wording";
import type { Collection } from "../work/content";
import type { Doc } from "../work/document";
import { emptyBoard } from "../work/examples";
import { newCollection, openEntry } from "../work/session";
import { DocumentBar } from "../work/toolbar";
import { Actions } from "./actions";
import { ColumnDialog } from "./column";
import { append, untitled } from "./entries";
import { FileNews, OpenButton } from "./files";
import { Finder, FoundCount, Totals } from "./finder";
import { Grid } from "./grid";
import { all, content, found, select, selected, selection, shownDoc } from "./listing";
import { arriving } from "./opening";
import { SaveDialog } from "./save";
import { TestControls, TestProgress } from "./testing";

export function CollectionView() {
  const doc = shownDoc.value;
  const hasEntries = all.value.length > 0;
  return (
    <div class="stack collection">
      <Heading doc={doc} />
      <FileNews />
      {hasEntries && (
        <section class="panel" aria-label="Search and test">
          <div class="bar spread">
            <Finder />
            {doc && <TestControls doc={doc} />}
          </div>
          <TestProgress doc={doc} />
          <div class="bar spread">
            <div class="bar">
              {doc && <Totals />}
              <FoundCount />
            </div>
            {doc && <Selection doc={doc} />}
          </div>
        </section>
      )}
      {hasEntries ? <Grid /> : !arriving.value && <Empty doc={doc} />}
    </div>
  );
}

function Heading({ doc }: { doc: Doc<Collection> | undefined }) {
  const dialog = useSignal<"save" | "column" | "">("");
  const close = () => (dialog.value = "");
  const count = all.value.length;
  return (
    <div class="bar spread">
      <div class="bar toolbar collection-name">
        <h2>{content.value?.name ?? "Collections"}</h2>
        {content.value && <span class="quiet">{counted(count, "problem")}</span>}
      </div>
      <div class="bar groups">
        <div class="bar toolbar">
          <button disabled={Boolean(arriving.value)} onClick={() => newCollection(untitled())}>
            New collection
          </button>
          <OpenButton isPrimary={count === 0} />
        </div>
        {!arriving.value && <DocumentBar kind="collection" />}
        {doc && count > 0 && (
          <div class="bar toolbar">
            <button onClick={() => (dialog.value = "save")}>Save as</button>
            <button onClick={() => (dialog.value = "column")}>Export PDF</button>
          </div>
        )}
      </div>
      {doc && dialog.value === "save" && <SaveDialog doc={doc} onClose={close} />}
      {doc && dialog.value === "column" && <ColumnDialog name={doc.content.value.name} onClose={close} />}
    </div>
  );
}

function addProblem(doc: Doc<Collection>): void {
  append(doc, [emptyBoard]);
  openEntry(doc, doc.content.peek().entries.at(-1)!.key);
}

function Selection({ doc }: { doc: Doc<Collection> }) {
  const listed = selected.value;
  const keys = () => found.value.map(({ entry }) => entry.key);
  if (listed.length === 0)
    return (
      <div class="bar plain">
        <button onClick={() => addProblem(doc)}>New problem</button>
        <button disabled={found.value.length === 0} onClick={() => select(keys(), true)}>
          Select all
        </button>
      </div>
    );
  return (
    <div class="bar" role="group" aria-label="Selected problems">
      <b>{numeral(listed.length)} selected</b>
      <Actions doc={doc} listed={listed} />
      <button class="plain" onClick={() => (selection.value = new Set())}>
        Select none
      </button>
    </div>
  );
}

function Empty({ doc }: { doc: Doc<Collection> | undefined }) {
  return (
    <div class="empty collection-empty">
      <h3>{doc ? "This collection has no problems yet" : "No collection is open"}</h3>
      <p class="quiet">
        {doc && "Press New problem, or Add to collection in Compose. "}
        To open a file of Olive, Popeye, PGN or EPD, press Open a file or drop it here.
      </p>
      {doc && <button onClick={() => addProblem(doc)}>New problem</button>}
    </div>
  );
}
