import assert from "node:assert/strict";
import { address, review, visit } from "./harness.js";
import {
  append,
  becomes,
  button,
  card,
  dialog,
  editor,
  hasText,
  press,
  sees,
  tab,
  textOf,
  undo,
  unit,
} from "./page.js";
import { listed, newTab, openEntry, plant, records, rename, sample, storedCollection, titles } from "./storage.js";

const entry = (number) => `Title Entry ${number}\nPieces White Ke6 Rh1 Black Ke8\nStipulation #1\n`;
const entries = (count) => Array.from({ length: count }, (_, i) => entry(i + 1));

const resultCount = async (page) => (await records(page, "results", "kelpie.1.results")).length;

async function arrive(page, stored) {
  await plant(page, stored);
  await page.goto(address);
  await press(page, "Compose");
  await tab(page, "Text");
}

// The sample was taken from the page of the first release.
visit("the work of the first release opens whole, and is taken over once", async (page) => {
  const old = sample("work-1.json");
  old.localStorage["kelpie.1.automatic"] = "false";
  const [text, history] = ["text", "history"].map((name) => JSON.parse(old.localStorage[`kelpie.1.${name}`]));
  await plant(page, old);
  const [second] = await Promise.all([newTab(page.context()), page.goto(address)]);
  await hasText(second, text);
  await second.close();
  await page.reload();
  assert.equal((await records(page, "heads")).length, 3);
  assert.equal(await page.getByLabel("each change").isChecked(), false);
  await tab(page, "Text");
  for (const earlier of history.toReversed()) {
    await press(page, "Undo");
    await hasText(page, earlier);
  }
  await press(page, "Collection");
  await sees(page, "column.olv");
  await card(page, 2).getByText("also 1.Rg2-g8#").waitFor();
  await press(page, "Play");
  await unit(page, "e5").waitFor();

  await press(page, "My games");
  await press(dialog(page), "Delete");
  await press(page.getByRole("alertdialog"), "Delete");
  await sees(page, "Nothing is here", "dialog");
  await page.reload();
  assert.equal(await listed(page, "game"), 0);
  assert.deepEqual(await records(page, "shelf", "kelpie.1.shelf"), old.indexedDB["kelpie.1.shelf"].shelf);
  assert.equal(await page.evaluate(() => localStorage["kelpie.1.match"]), old.localStorage["kelpie.1.match"]);
});

visit("a tab of the first release keeps its own text, view and entry", async (page) => {
  const old = sample("work-1.json");
  old.sessionStorage["kelpie.1.text"] = JSON.stringify(entry(7));
  await arrive(page, old);
  await hasText(page, entry(7));
  assert.equal(await listed(page, "problem"), 2);

  // A tab of that release has gone on working after the others' work was taken over.
  await page.evaluate((text) => {
    sessionStorage.clear();
    sessionStorage["kelpie.1.text"] = localStorage["kelpie.1.text"] = JSON.stringify(text);
  }, entry(8));
  await page.reload();
  await hasText(page, entry(8));

  old.sessionStorage["kelpie.1.text"] = JSON.stringify(old.indexedDB["kelpie.1.shelf"].shelf[0][1].entries[2].text);
  old.sessionStorage["kelpie.1.view"] = '"collection"';
  await plant(page, old);
  await page.goto(address);
  await sees(page, "Collection", "nav [aria-current]");
  await press(page, "Compose");
  await sees(page, "You are editing no. 3 of column.olv");
});

visit("work in version 2 of the stored form opens with its history", async (page) => {
  await arrive(page, sample("work-2.json"));
  await sees(page, "You are editing no. 1 of Christmas column");
  await sees(page, "Remark Left at a reload", ".cm-content");
  await press(page, "Undo");
  await press(page, "Undo");
  await becomes(async () => (await textOf(page)).endsWith("EndProblem\n"), true);
  await press(page, "My problems");
  await dialog(page).getByText("An ideal mate").click();
  await unit(page, "h1").waitFor();
  await press(page, "Redo");
  await unit(page, "h2").waitFor();
  await press(page, "Play");
  await unit(page, "e5").waitFor();
});

visit("Undo in an entry changes that entry alone, and tabs share a collection", async (page) => {
  await arrive(page, storedCollection("Shared", entries(3)));
  await openEntry(page, 1);
  await append(page, "Author First");
  await openEntry(page, 2);
  await append(page, "Author Second");
  await openEntry(page, 1);
  await review(page, "an entry");
  await editor(page).press("Control+z");
  await hasText(page, entry(1));
  assert.ok(await button(page, "Undo").isDisabled());
  await press(page, "Shared");
  await card(page, 2).getByText("Second").waitFor();
  await page.getByRole("searchbox").press("Control+z");
  assert.ok(await button(page, "Redo").isDisabled());
  await press(page, "Undo");
  await sees(page, "A change to no. 1 has been undone", "#notice");
  await card(page, 1).getByText("First").waitFor();

  const second = await newTab(page.context());
  await openEntry(second, 3);
  await append(second, "Author Third");
  await card(page, 3).getByText("Third").waitFor();
  assert.ok(await button(page, "Undo").isDisabled());

  await press(card(page, 2), "Test");
  await sees(page, "1 sound", ".totals");

  // A tab that has missed a change keeps its own as a copy.
  await second.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await press(second, "Collection");
  await rename(second, "Theirs");
  await becomes(() => titles(page, "collection"), ["Theirs"]);
  await rename(page, "Mine");
  await sees(page, "Both are kept", "#notice");
  await becomes(() => resultCount(page), 2);
  await page.reload();
  await sees(page, "Mine", "h2");
  await sees(page, "1 sound", ".totals");
  await press(page, "My collections");
  await sees(page, "Theirs", "dialog");
  await review(page, "my collections");

  // The entry of a deleted collection stays on the board.
  await button(dialog(page).locator("li", { hasText: "Mine" }), "Delete").click();
  await press(page.getByRole("alertdialog"), "Delete");
  await becomes(() => titles(page, "collection"), ["Theirs"]);
  await becomes(() => resultCount(page), 1);
  await press(dialog(page), "Close");
  await press(page, "Compose");
  await hasText(page, `${entry(1)}Author First`);
  assert.equal(await page.getByText("You are editing").count(), 0);
});

visit("what another tab removes or deletes is not lost here in silence", async (page) => {
  await arrive(page, storedCollection("Shared", entries(2)));
  await openEntry(page, 1);
  await append(page, "Author Mine");
  const second = await newTab(page.context());
  await press(second, "Collection");
  await card(second, 1).getByText("Mine").waitFor();
  await card(second, 1).getByRole("checkbox").check();
  await press(second, "Remove");
  await sees(page, "It is now one of My problems", "#notice");
  await becomes(() => titles(page, "problem"), [`${entry(1)}Author Mine`]);

  await press(second, "Compose");
  await press(second, "My problems");
  await press(dialog(second), "Delete");
  await second.getByRole("alertdialog").getByText("Another tab has it open").waitFor();
  await press(second.getByRole("alertdialog"), "Delete");
  await sees(page, "Another tab has deleted the problem", "#notice");
  await append(page, " still");
  await page.reload();
  await hasText(page, `${entry(1)}Author Mine still`);
});

visit("while a file is opened, Undo leaves the hidden collection alone, and a reload asks", async (page) => {
  await arrive(page, storedCollection("Before", entries(1)));
  await press(page, "Collection");
  await rename(page, "Renamed");
  await page.route("**/api/v1/load", () => {});
  const file = { name: "large.inp", mimeType: "", buffer: Buffer.from(entry(2)) };
  await page.locator(".collection input[type=file]").setInputFiles(file);
  await sees(page, "large.inp", "h2");
  await undo(page);
  await Promise.all([page.waitForEvent("dialog").then((question) => question.accept()), page.reload()]);
  await sees(page, "Renamed", "h2");
});

visit("an edit in a collection of 10,000 stores little", async (page) => {
  await arrive(page, storedCollection("Large", entries(10_000)));
  await page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    window.written = 0;
    IDBObjectStore.prototype.put = function (value, key) {
      window.written += JSON.stringify(value).length;
      return put.call(this, value, key);
    };
  });
  await openEntry(page, 2);
  await append(page, "Author Somebody");
  await becomes(async () => (await records(page, "steps")).length, 1);
  assert.ok((await page.evaluate(() => written)) < 2000);
  await page.reload();
  await hasText(page, `${entry(2)}Author Somebody`);
});
