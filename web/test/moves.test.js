import assert from "node:assert/strict";
import { review, visit } from "./harness.js";
import { allowTime, button, caption, hold, load, press, sees, square, tab, unit } from "./page.js";

const ready = (page) => page.locator('[role="tabpanel"] > .stack[aria-busy="false"]').waitFor();
const row = (page, text) => sees(page, text, ".printed li");

/** Clicks the squares of a move such as "e2 e4", and waits until the board shows it under a name. */
async function play(page, squares, name) {
  await ready(page);
  for (const name of squares.split(" ")) await square(page, name).click();
  if (name) await caption(page, name);
}

async function back(page, name) {
  await press(page, "Previous move");
  await caption(page, name);
}

async function type(page, moves, verb) {
  if (!(await page.getByLabel("Typed moves").isVisible())) await page.getByText("Type or paste moves").click();
  await page.getByLabel("Typed moves").fill(moves);
  await press(page, verb);
}

visit("enter a two-mover with set play, a try and variations", async (page) => {
  await load(page, "Author Paul Morphy\nPieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7\nStipulation #2\n");
  await tab(page, "Moves");
  await ready(page);
  await square(page, "a1").click();
  await page.locator('.board .target[data-square="a6"]').waitFor();
  await play(page, "a6", "1.Ra6!");
  await play(page, "b7 a6", "1...bxa6");
  await play(page, "b6 b7", "2.b7#");
  await sees(page, "The line reaches the goal");
  await back(page, "1...bxa6");
  await back(page, "1.Ra6!");
  await play(page, "b8 c7", "1...Bc7");
  await play(page, "a6 a7", "2.Rxa7#");
  await type(page, "1...Bd6 2.Rxa7# 1.Ra5? but 1...a6! 1.Ra6! Be5 2.Rxa7#", "Add");
  await row(page, "1...Bc7, Be5 2.Rxa7#");
  await row(page, "but 1...a6!");
  await row(page, "Set play");
  await type(page, "1.Rb2", "Add");
  await sees(page, "Not taken: 1.Rb2");
  await review(page, "moves");

  await ready(page);
  await press(page, "Take back");
  await caption(page, "1...Bc7");
  await press(page, "Undo");
  await row(page, "1...Bc7, Be5 2.Rxa7#");
  await tab(page, "Solution");
  await unit(page, "a1").waitFor();
  await page.reload();
  await tab(page, "Moves");
  await press(page, "Write to the problem");
  await sees(page, "This is now the intended solution", "body");

  // What was written is read again as the same play.
  const rows = await page.locator(".printed li").allTextContents();
  await press(page, "Clear moves");
  await press(page, "Start from the written solution");
  await row(page, "Set play");
  assert.deepEqual(await page.locator(".printed li").allTextContents(), rows);
});

visit("a threat, a promotion, a twin, and moves that no longer fit", async (page) => {
  await load(page, "Pieces White Kb6 Pg6 Black Ka8\nStipulation #2\nCondition Circe\nTwin Move g6 h6\n");
  await tab(page, "Moves");
  await page.getByLabel("Play in").selectOption("b)");
  await play(page, "h6 h7", "1.h7!");
  await play(page, "h7 h8");
  await press(page, "h8=R");
  await row(page, "1.h7! (2.h8=R#)");
  await row(page, /^b\)/);
  await page.getByLabel("This is a try").check();
  await row(page, "1.h7? (2.h8=R#)");

  await tab(page, "Text");
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText("Add White Sh8");
  await sees(page, "h7-h8=R can no longer be played");
  assert.ok(await button(page, "Write to the problem").isDisabled());
  await ready(page);
  await press(page, "Remove these moves");
  await page.getByRole("button", { name: "Remove these moves" }).waitFor({ state: "detached" });
});

visit("play a proof game, see its rival, take a way on and make it the problem", async (page) => {
  await tab(page, "Moves");
  await allowTime(page, "survey");
  await press(page, "A new proof game");
  await play(page, "e2 e4", "1.e4");
  await sees(page, "After 1.e4 the game is unique");
  await play(page, "e7 e5", "1...e5");
  await play(page, "d2 d4", "2.d4");
  await sees(page, "After 2.d4 the game is not unique");
  await sees(page, "1.d4 e5 2.e4", ".games");
  await play(page, "a7 a6", "2...a6");
  await sees(page, "1.d4 e5 2.e4 a6", ".games");
  await press(page, "Find versions");
  await page.getByLabel("Sound games").getByRole("button").first().waitFor();
  await review(page, "workbench");

  await press(page, "Undo");
  await caption(page, "2.d4");
  await page.reload();
  await ready(page);
  await press(page, "Take back");
  await caption(page, "1...e5");
  await press(page, "Find continuations");
  await page.getByLabel("Sound games").getByRole("button").first().click();
  await sees(page, /After 2\.\.\.\S+ the game is unique/);
  await press(page, "Make it the problem");
  await sees(page, "It is sound", "body");
  await tab(page, "Solution");
  await sees(page, "1 solution. The search is complete");
  await row(page, /^1.e4 e5 2.\S+ \S+$/);
  assert.doesNotMatch(await page.locator(".printed").innerText(), /dia/);
  await tab(page, "Report");
  await sees(page, /^1.e2-e4 e7-e5 2.\S+ \S+$/, ".verdict-of-twin .detail");
  await tab(page, "Moves");
  await press(page, "Clear moves");
  await press(page, "Start from this problem’s game");
  await sees(page, "1...e5", ".score");
});

visit("a proof game of Chess960 with a condition", async (page) => {
  await tab(page, "Moves");
  await press(page, "A new proof game");
  await page.getByText("Rules: the usual array").click();
  await page.getByRole("checkbox", { name: "Chess960" }).check();
  await page.getByLabel("Array", { exact: true }).selectOption("NRBQKBNR");
  await play(page, "a1 b3", "1.Sb3");
  await sees(page, "is unique, and determines its array");
  await page.getByLabel("The solver must find the array").uncheck();
  await sees(page, "After 1.Sb3 the game is unique.");

  await page.getByRole("checkbox", { name: "Chess960" }).uncheck();
  await sees(page, "The game 1.Sb3 cannot be played under these rules");
  await press(page, "Clear moves");
  await page.locator(".game-rules").getByRole("combobox").fill("Circe");
  await page.locator(".game-rules").getByRole("combobox").press("Enter");
  await sees(page, "Rules: the usual array, Circe");

  // A late answer about the rules before Redo must not replace those after it.
  const release = await hold(page, "conditions");
  await Promise.all([page.waitForRequest(/conditions$/), press(page, "Undo")]);
  await Promise.all([page.waitForRequest(/conditions$/), press(page, "Redo")]);
  release();
  await button(page, "Remove Circe").waitFor();
  await type(page, "1.e4 d5 2.exd5", "Use this game");
  await caption(page, "2.exd5[+bPd7]");
  await page.locator('.board [data-mark="d7"]').waitFor();
});

visit("moves played in an entry of a collection have its Undo", async (page) => {
  await press(page, "Collection");
  await page.locator('input[type="file"]').first().setInputFiles("../examples/column.olv");
  await page.locator(".entry").first().getByRole("button", { name: "Open", exact: true }).click();
  await tab(page, "Moves");
  await press(page, "A new proof game");
  await play(page, "e2 e4", "1.e4");
  await play(page, "e7 e5", "1...e5");
  await press(page, "Undo");
  await caption(page, "1.e4");
  await page.reload();
  await press(page, "Redo");
  await caption(page, "1...e5");
});
