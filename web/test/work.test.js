import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { browser, patience, review, serve, visit } from "./harness.js";
import {
  append,
  becomes,
  button,
  copied,
  dialog,
  drag,
  editor,
  hasText,
  hold,
  load,
  press,
  sees,
  stopClock,
  tab,
  textOf,
  undo,
  unit,
} from "./page.js";
import { listed, newTab, titles, turnTo } from "./storage.js";

const mate = "Pieces White Ke6 Rh1 Black Ke8\nStipulation #1\n";

async function begin(page, text = mate) {
  await tab(page, "Text");
  await load(page, text);
  await hasText(page, text);
}

visit("typing and dragging share one history, which outlasts a reload", async (page) => {
  await begin(page);
  await stopClock(page);
  await editor(page).press("Control+End");
  await page.keyboard.type("Title One");
  const typed = `${mate}Title One`;
  await hasText(page, typed);
  await unit(page, "h1").waitFor();
  await drag(page, "h1", "h2");
  await unit(page, "h2").waitFor();
  const dragged = await textOf(page);
  await append(page, "\nRemark later");
  await page.reload();
  await hasText(page, `${dragged}\nRemark later`);

  for (const text of [dragged, typed, mate]) {
    await editor(page).press("Control+z");
    await hasText(page, text);
  }
  assert.ok(await button(page, "Undo").isDisabled());
  await page.reload();
  await editor(page).press("Control+Shift+z");
  await hasText(page, typed);
  await page.locator(".board").press("Control+y");
  await hasText(page, dragged);

  // Undo stays in its document, in the view that is shown, and out of dialogs.
  await press(page, "Examples");
  await undo(page);
  await page.keyboard.press("Escape");
  await press(page, "Collection");
  await undo(page);
  await press(page, "Compose");
  await hasText(page, dragged);
  await press(page, "New");
  await editor(page).press("Control+z");
  await hasText(page, "Stipulation #2\nOption Variation\n");
  await unit(page, "h2").waitFor({ state: "detached" });
});

visit("the keys undo and redo the document from a field of the form", async (page) => {
  const moves = page.getByLabel("Moves", { exact: true }).and(page.locator("input"));
  await moves.fill("3");
  await sees(page, "#3", ".caption");
  await moves.press("Control+z");
  await sees(page, "#2", ".caption");
  await becomes(() => moves.inputValue(), "2");
  await moves.press("Meta+Shift+z");
  await becomes(() => moves.inputValue(), "3");
});

visit("examples and links join my problems only once they are changed", async (page) => {
  await press(page, "Examples");
  const cards = dialog(page).locator("li");
  await becomes(() => cards.locator("svg").count(), 12);
  assert.equal(await cards.filter({ hasText: "Unfinished" }).count(), 0);
  await review(page, "examples");
  await cards.getByText("Richard Réti").click();
  await unit(page, "h8").waitFor();
  await page.reload();
  await unit(page, "h8").waitFor();
  await begin(page);
  await begin(page, `Author Ann Other\n${mate}`);
  assert.equal(await listed(page, "problem"), 0);

  await append(page, "Title Mine");
  await press(page, "Copy link");
  await sees(page, "has been copied", "#notice");
  const link = await copied(page);
  await press(page, "New");
  await append(page, "Title Sketch");
  await press(page, "My problems");
  await sees(page, "open now", "dialog li");
  await sees(page, "#1", "dialog li");
  await review(page, "my problems");
  await cards.getByText("Ann Other").click();
  await hasText(page, `Author Ann Other\n${mate}Title Mine`);

  await press(page, "My problems");
  const remove = cards.filter({ hasText: "Ann Other" }).getByRole("button", { name: "Delete" });
  await remove.click();
  await press(page, "Cancel");
  await remove.click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await becomes(() => cards.count(), 1);
  await page.goto("about:blank");
  await page.goto(link);
  await hasText(page, `Author Ann Other\n${mate}Title Mine`);
  assert.equal(await listed(page, "problem"), 1);
});

visit("a second tab neither undoes nor overwrites the problem of the first", async (page) => {
  await begin(page);
  await append(page, "Title First");
  await becomes(() => titles(page, "problem"), [`${mate}Title First`]);
  const second = await newTab(page.context());
  await hasText(second, `${mate}Title First`);
  assert.ok(await button(second, "Undo").isDisabled());
  await append(second, " and second");
  await sees(second, "Both are kept", "#notice");
  await turnTo(page);
  for (const open of [page, second]) await open.reload();
  await hasText(page, `${mate}Title First`);
  await hasText(second, `${mate}Title First and second`);
  await press(page, "Undo");
  await becomes(() => titles(page, "problem"), [mate, `${mate}Title First and second`]);
});

visit("a change is kept though the page goes before it is stored", async (page) => {
  await begin(page);
  await append(page, "Title Stored");
  await becomes(() => titles(page, "problem"), [`${mate}Title Stored`]);
  // A transaction that never ends holds up all others.
  await page.evaluate(async () => {
    const opening = indexedDB.open("kelpie.2.work");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction("heads", "readwrite").objectStore("heads");
    const goOn = () => (store.count().onsuccess = goOn);
    goOn();
  });
  await append(page, " and more");
  await press(page, "New");
  await append(page, "Title Never stored");
  await page.reload();
  const sketch = "Stipulation #2\nOption Variation\nTitle Never stored";
  await hasText(page, sketch);
  assert.deepEqual(await titles(page, "problem"), [`${mate}Title Stored and more`, sketch]);
});

visit("a browser that refuses storage is named, and the work goes on", async (page) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get: refuse, configurable: true });
    IDBFactory.prototype.open = refuse;
  });
  await page.reload();
  await sees(page, "will not store your work", "#troubles");
  await begin(page);
  await append(page, "Title Kept in memory");
  await press(page, "New");
  await press(page, "My problems");
  await dialog(page).getByText("Kept in memory").click();
  await press(page, "Undo");
  await hasText(page, mate);
  assert.equal(await page.locator("#notice").count(), 0);
});

visit("a full disk is named until the work is stored after all", async (page) => {
  await begin(page);
  await page.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    window.makeRoom = () => (IDBDatabase.prototype.transaction = transaction);
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
  });
  await append(page, "Title Late");
  await sees(page, "will not store your work", "#troubles");
  await page.evaluate(() => void makeRoom());
  await turnTo(page);
  await page.locator("#troubles p").waitFor({ state: "detached" });
  assert.deepEqual(await titles(page, "problem"), [`${mate}Title Late`]);
});

visit("a change that kelpie has not answered outlasts Undo, another problem and a reload", async (page) => {
  await begin(page);
  await append(page, "Title Typed");
  let answer = await hold(page, "edit");
  await drag(page, "h1", "h2");
  await press(page, "Undo");
  answer();
  await press(page, "Redo");
  await unit(page, "h2").waitFor();
  assert.match(await textOf(page), /Title Typed/);

  answer = await hold(page, "edit");
  await drag(page, "h2", "h3");
  await press(page, "New");
  answer();
  await becomes(async () => /Rh3/.test(await titles(page, "problem")), true);
  await press(page, "My problems");
  await dialog(page).getByText("Typed").click();

  answer = await hold(page, "{edit,fill}");
  await drag(page, "h3", "h4");
  await tab(page, "Form");
  await page.locator("summary", { hasText: "Intention" }).click();
  await page.getByLabel("Intended solution").pressSequentially("1.Rh8#");
  const questions = [];
  page.on("dialog", (question) => questions.push(question.type()) && question.accept());
  await page.reload();
  assert.deepEqual(questions, ["beforeunload"]);
  answer();
  await becomes(async () => /Solution: 1.Rh8#/.test(await titles(page, "problem")), true);
  await unit(page, "h4").waitFor();
  await page.reload();
  assert.equal(questions.length, 1);
});

visit("a page without HTTPS keeps the work of two tabs, and shows what it cannot copy", async (page) => {
  await page.context().addInitScript(() => {
    for (const name of ["locks", "clipboard", "storage"]) delete Navigator.prototype[name];
    delete Crypto.prototype.randomUUID;
  });
  await page.reload();
  await begin(page);
  await append(page, "Title First");
  await becomes(() => titles(page, "problem"), [`${mate}Title First`]);
  const second = await newTab(page.context());
  await append(second, " and second");
  await becomes(() => titles(page, "problem"), [`${mate}Title First and second`]);
  await append(page, " again");
  await becomes(() => titles(page, "problem"), [`${mate}Title First again`, `${mate}Title First and second`]);
  await press(page, "Copy link");
  await sees(page, "#problem=", "#notice");
  await append(page, `\nNextProblem\n${mate}`);
  await press(page, "Open as a collection");
  await sees(page, "Pasted problems", "h2");
});

test("the page waits calmly for a server that restarts", async (t) => {
  let [server, own] = await serve();
  const page = await browser.newPage();
  page.setDefaultTimeout(patience);
  t.after(() => Promise.all([page.close(), server.kill()]));
  await page.goto(own);
  await unit(page, "c8").waitFor();
  server.kill();
  await once(server, "exit");
  await load(page, mate);
  await sees(page, "Reconnecting", "#troubles");
  const about = page.waitForResponse(/about$/);
  [server] = await serve(new URL(own).port);
  await about;
  await unit(page, "e6").waitFor();
  await page.locator("#troubles p").waitFor({ state: "detached" });
  await sees(page, "Rh8#");
  assert.equal(await page.locator("#notice, .fault:not(:empty)").count(), 0);

  // A page that has asked nothing meanwhile solves again too, as the new server does not know its solution.
  await page.route("**/icon.svg", () => {});
  server.kill();
  await once(server, "exit");
  [server] = await serve(new URL(own).port);
  const solved = page.waitForResponse(/watch$/);
  await page.unrouteAll();
  await solved;
  await page.getByRole("tabpanel", { name: "Solution" }).getByText("Rh8#").click();
  await unit(page, "h8").waitFor();
});

visit(
  "in a narrow window the board stays in sight while the user steps through a solution",
  async (page) => {
    await page.getByRole("tabpanel", { name: "Solution" }).getByText("Rxa7#").first().click();
    await sees(page, "Back to the diagram");
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    const board = await page.locator(".board").boundingBox();
    assert.ok(board.y >= 0 && board.y + board.height < 400, JSON.stringify(board));
    await review(page, "stepping");
  },
  { viewport: { width: 390, height: 700 } },
);
