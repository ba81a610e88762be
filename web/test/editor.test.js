import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { review, visit } from "./harness.js";
import { button, copied, drag, editor, load, press, sees, square, stopClock, tab, undo, unit } from "./page.js";

const mate = "Author A. Composer\nPieces White Kb6 Rh1\n       Black Ka8\nStipulation #1\n";

const has = (page, text) => editor(page).filter({ hasText: text }).waitFor();
const lacks = (page, text) => editor(page).filter({ hasNotText: text }).waitFor();
const counts = (page, count) => sees(page, count, ".diagram .count");

async function open(page, text, count) {
  await load(page, text);
  await counts(page, count);
  await tab(page, "Text");
}

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+v");
}

async function typeAtEnd(page, text) {
  await editor(page).press("Control+End");
  await page.keyboard.type(text);
}

visit("set up a position with the pointer and the keyboard", async (page) => {
  await open(page, "Stipulation #1\n", "(0+0)");
  await button(page, "white king").dragTo(square(page, "b6"));
  await button(page, "black king").click();
  await square(page, "a8").click();
  await page.keyboard.press("Escape");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "R", "ArrowDown", "n"]) await page.keyboard.press(key);
  await has(page, /White Kb6 Rc7\s*Black Ka8 Sc6/);
  await page.keyboard.press("Delete");
  await unit(page, "c6").waitFor({ state: "detached" });
  for (const key of ["ArrowUp", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await has(page, /Rd7\s*Black Ka8\s*$/);

  // The answer to a drag has the reading, which is not asked for again.
  const routes = [];
  page.on("request", (request) => routes.push(request.url().split("/").at(-1)));
  await drag(page, "d7", "h1");
  await sees(page, "1.Rh8#");
  assert.deepEqual([routes.includes("edit"), routes.includes("read"), routes.includes("men")], [true, false, false]);

  await press(page, "Fairy piece…");
  await sees(page, "grasshopper (G)", ".fairies li:first-child");
  await page.getByRole("searchbox", { name: "Find a fairy piece" }).fill("grassh");
  await sees(page, /grassh/, ".fairies li:nth-child(2) strong");
  await page.keyboard.press("Enter");
  await button(page, "neutral grasshopper").dragTo(square(page, "e4"));
  await has(page, "Neutral Ge4");
  await press(page, "Fairy piece…");
  await page.getByText("A hunter made of two pieces").click();
  await page.getByLabel("Backwards as").selectOption({ label: "nightrider" });
  await press(page, "Choose this hunter");
  await button(page, "black rook/nightrider hunter").dragTo(square(page, "c3"));
  await has(page, "R/Nc3");
  await undo(page);
  await lacks(page, "R/Nc3");
  await press(page, "Attributes…");
  await page.getByRole("checkbox", { name: "Royal" }).check();
  await review(page, "attributes");
  await page.keyboard.press("Escape");
  await button(page, "black rook").dragTo(square(page, "g7"));
  await sees(page, "Royal g7", ".diagram .details");
  await square(page, "g7").dragTo(page.locator("h1"));
  await press(page, "Erase");
  await square(page, "e4").click();
  await counts(page, "(2+1)");
});

visit("transform, copy and download the position", async (page) => {
  await open(page, mate, "(2+1)");
  await press(page, "Transform");
  await press(page, "Shift up");
  await sees(page, "would leave the board", "[role=alert]");
  await press(page, "Mirror left–right");
  await has(page, "White Kg6 Ra1");
  await press(page, "Rotate left");
  await has(page, "White Kc7 Rh1");
  await press(page, "Swap colours");
  await has(page, "Black Kc7 Rh1");
  for (let i = 0; i < 3; i++) await undo(page);
  await unit(page, "b6").waitFor();

  const a1 = await square(page, "a1").boundingBox();
  await press(page, "Turn");
  await page.waitForFunction(
    (x) => document.querySelector('[data-square="a1"]').getBoundingClientRect().x > x + 99,
    a1.x,
  );
  await press(page, "FEN, image");
  await press(page, "Copy FEN");
  await sees(page, "Copied", "[role=alert]");
  assert.equal(await copied(page), "k7/8/1K6/8/8/8/8/7R w - - 0 1");
  for (const format of ["SVG", "PNG", "PDF"]) {
    const download = page.waitForEvent("download");
    await press(page, `Download the diagram as ${format}`);
    assert.match(readFileSync(await (await download).path(), "latin1").slice(0, 60), new RegExp(format, "i"));
  }
  await press(page, "Game array");
  await counts(page, "(16+16)");
});

visit("other boards, games, and both positions from A to B", async (page) => {
  await open(page, "Board 10x10\nPieces White Ka1 Black Kj10\nStipulation h#2", "(1+1)");
  await drag(page, "j10", "i9");
  await has(page, "Black Ki9");
  await open(page, "Board 5x5\nPieces White Ka1 Rb1 Black Ke5\nStipulation h#2", "(2+1)");
  await page.getByRole("application", { name: "Board, at a1" }).waitFor();
  await open(page, "Game xiangqi\nStipulation #1", "(16+16)");
  await press(page, "Clear");
  await counts(page, "(0+0)");
  await button(page, "white cannon").dragTo(square(page, "e3"));
  await counts(page, "(1+0)");
  await open(page, "Pieces White Ka1 Black Ka8\nStipulation a=>b1\nPieces White Ka2 Black Ka7\n", "(1+1)");
  await drag(page, "a2", "b2");
  await press(page, "A: the start");
  await drag(page, "a1", "c1");
  await has(page, /White Kc1.*a=>b1.*White Kb2/s);
});

visit("a pasted position keeps the problem, and is one step", async (page) => {
  await open(page, mate, "(2+1)");
  await editor(page).press("Control+a");
  await paste(page, "k7/8/1K6/8/8/8/8/6NR w - - 0 1");
  await has(page, /A. Composer.*FEN k7.*Stipulation #1/s);
  await square(page, "e4").click();
  await paste(page, "k7/8/1K6/8/8/8/8/5SSR");
  await counts(page, "(4+1)");
  await undo(page);
  await counts(page, "(3+1)");
  await undo(page);
  await has(page, "White Kb6 Rh1");

  await typeAtEnd(page, "Remark ");
  await paste(page, "4/1/2027");
  await has(page, "Remark 4/1/2027");
  await press(page, "FEN, image");
  await press(page, "Paste FEN…");
  await page.getByRole("textbox", { name: "FEN or Forsyth" }).fill("k7/p7/1K6/8/8/8/8/7R");
  await press(page, "Set the position");
  await counts(page, "(2+2)");

  // A whole problem is a new one, and no tool works on the old one while kelpie reads it.
  await sees(page, "The search is complete");
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  await page.route("**/read", async (route) => {
    if (await editor(page).filter({ hasText: "h#2" }).count()) await answered;
    await route.continue();
  });
  await square(page, "e4").click();
  await paste(page, "Pieces White Ka1 Black Kh8\nStipulation h#2");
  await page.locator(".diagram[aria-busy=true]").waitFor();
  await page.locator("button:disabled", { hasText: /^Solve$/ }).waitFor();
  answer();
  await counts(page, "(1+1)");
});

visit("typing, dragging and Clear share one history", async (page) => {
  const text =
    "Author A. Composer\nRemark Solution: 1.Rh8#\nFEN k7/8/1K6/8/8/8/8/7R w - -\nStipulation #1\nTwin Move b6 c7";
  await open(page, text, "(2+1)");
  await drag(page, "h1", "h2");
  await has(page, "7R/8 w");
  await stopClock(page);
  await typeAtEnd(page, " Remark later");
  await undo(page);
  await lacks(page, "later");
  await has(page, "7R/8 w");
  await page.keyboard.press("Control+Shift+z");
  await has(page, "Remark later");

  await press(page, "Clear");
  await counts(page, "(0+0)");
  await has(page, /^Stipulation #1\s*$/);
  await sees(page, "Drag men onto the board");
  for (const name of ["Report", "Form"]) {
    assert.equal(await page.locator(".fault:not(:empty), .cm-lintPoint").count(), 0);
    await tab(page, name);
  }
  await page.getByLabel("Kind of play").waitFor();
  assert.doesNotMatch(await page.locator("main").innerText(), /no pieces/);
  await review(page, "an empty board");
  await tab(page, "Text");
  await undo(page);
  await has(page, /A. Composer.*Solution.*7R\/8.*Twin.*later/s);
});

visit("an edit while stepping goes to the diagram, or is refused aloud", async (page) => {
  await open(page, mate, "(2+1)");
  const step = async (move) => {
    await page.getByRole("button", { name: move }).first().click();
    await button(page, "Back to the diagram").waitFor();
  };
  await step("Rh8#");
  await review(page, "a later position");
  await page.keyboard.press("Escape");
  await unit(page, "h1").waitFor();
  await step("Rh8#");
  await drag(page, "h8", "g8");
  await sees(page, "Nothing has been changed", "[role=alert]");
  await unit(page, "h1").waitFor();
  await step("Rh8#");
  await drag(page, "b6", "c7");
  await has(page, "White Kc7 Rh1");
  await step("Ra1#");
  await press(page, "Back to the diagram");
  await unit(page, "h1").waitFor();
});

visit("the text completes words, marks faults and folds fields", async (page) => {
  await open(page, `Remark Field keywords: ["Miniature","Ideal mate"]\n${mate}`, "(2+1)");
  await has(page, "keywords: Miniature, Ideal mate");
  assert.equal(await page.getByText("Remark Field").count(), 0);
  for (const [typed, word] of [
    ["Cond", "Condition"],
    [" Madras", "Madrasi"],
    [" RexI", "RexInclusive"],
  ]) {
    await typeAtEnd(page, typed);
    await page.locator(".cm-completionLabel").getByText(word, { exact: true }).click();
  }
  await sees(page, "Madrasi", ".diagram .details");

  // A change from outside leaves the cursor where it was.
  await drag(page, "h1", "h2");
  await has(page, "Rh2");
  await editor(page).focus();
  await page.keyboard.type(" Cirse");
  await sees(page, "Cirse", ".cm-lintRange-error");
  await sees(page, "Line 6", ".text-fault");
  await review(page, "the text");
  await page.keyboard.press("Tab");
  await page.locator(".text-fault button:focus").waitFor();

  await page.locator(".cm-field").click();
  await has(page, "Remark Field keywords");
  await editor(page).fill(`${mate}NextProblem\n${mate}`);
  await press(page, "Open as a collection");
  await sees(page, "Collection", "nav [aria-current]");
});
