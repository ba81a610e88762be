import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { review, visit } from "./harness.js";
import { becomes, button, copied, dialog, drag, load, press, sees, settled, square, tab, unit } from "./page.js";

const score = (page, text) => sees(page, text, ".game-score");
const noScore = (page) => score(page, "No move has been made");

async function openPlay(page) {
  await press(page, "Play");
  await page.getByLabel("kelpie's time").selectOption("0.1");
}

async function begin(page, game, { fen, kelpie = "none", prepare } = {}) {
  await press(page, "New game");
  await dialog(page).getByLabel("Game", { exact: true }).selectOption(game);
  await dialog(page).getByLabel("Players").selectOption(kelpie);
  if (fen) await dialog(page).getByLabel("FEN", { exact: true }).fill(fen);
  await prepare?.();
  await press(page, "Start the game");
  await settled(page);
}

async function click(page, squares) {
  for (const name of squares.split(" ")) {
    await settled(page);
    await square(page, name).click();
  }
}

/** Holds back kelpie's next move. The result waits until it is asked for, and gives the means to let it go. */
async function holdReply(page) {
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  const isThinking = (route) => route.request().postDataJSON().seconds;
  let isFirst = true;
  await page.route("**/api/v1/play", async (route) => {
    if (!isThinking(route) || !isFirst) return route.fallback();
    isFirst = false;
    const response = await route.fetch();
    hold(() => route.fulfill({ response }));
  });
  return () => held;
}

visit("play against kelpie, undo, look back and export", async (page) => {
  await openPlay(page);
  await begin(page, "xiangqi", { kelpie: "black" });
  await drag(page, "h3", "e3");
  await score(page, /^1\. Che3\S+$/);
  const first = await page.locator(".game-score").textContent();
  await press(page, "Undo");
  await noScore(page);
  await press(page, "Redo");
  await score(page, first);

  await press(page, "Hint");
  await sees(page, "kelpie would play");
  await press(page, "Play it");
  await page.locator(".game-score button").nth(3).waitFor();
  await press(page, "Start");
  await unit(page, "h3").waitFor();
  await click(page, "a4 a5");
  await press(page, "Back to the game");
  assert.equal(await page.locator(".game-score button").count(), 4);
  await review(page, "play");

  await page.reload();
  await settled(page);
  await press(page, "Take back");
  await page.locator(".game-score button").nth(2).waitFor({ state: "detached" });
  await press(page, "Copy PGN");
  await sees(page, "The score is copied", "#notice");
  assert.match(await copied(page), /Variant "xiangqi"[^]*1\. Che3/);
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download PGN")]);
  assert.match(readFileSync(await file.path(), "utf8"), /1\. Che3/);
  await press(page, "Let kelpie move");
  await page.locator(".game-score button").nth(3).waitFor();
  await press(page, "Turn the board");
  const top = async (name) => (await square(page, name).boundingBox()).y;
  await becomes(async () => (await top("a1")) < (await top("a10")), true);
});

visit("a late answer lands nowhere, and no game is lost or littered", async (page) => {
  await openPlay(page);
  let reply = await holdReply(page);
  await click(page, "e2 e4");
  let release = await reply();
  await press(page, "Undo");
  await release();
  await noScore(page);

  reply = await holdReply(page);
  await click(page, "d2 d4");
  release = await reply();
  await begin(page, "chess");
  await release();
  await click(page, "g1 f3");
  await score(page, /^1\. Nf3$/);

  // Undo may lead to a position in which kelpie is to move.
  reply = await holdReply(page);
  await page.getByLabel("Players").selectOption("black");
  release = await reply();
  await page.getByLabel("Players").selectOption("none");
  await release();
  await press(page, "Undo");
  await sees(page, "kelpie waits");
  await press(page, "Redo");
  await sees(page, "Drag a man");
  await score(page, /^1\. Nf3$/);

  await begin(page, "chess960", { kelpie: "white" });
  await score(page, /^1\. /);
  await settled(page);
  const drawn = await page.locator(".board").innerHTML();
  await page.reload();
  await settled(page);
  assert.equal(await page.locator(".board").innerHTML(), drawn);

  await begin(page, "chess");
  await tab(page, "Endings");
  await press(page, "Explore");
  await press(page, "Play White's win in 16");
  await page.locator(".move-values button", { hasText: "wins in 16 moves" }).first().click();
  await sees(page, "loses in 15 moves", ".move-values");
  await review(page, "endings");
  await press(page, "My games");
  await dialog(page).locator("li").nth(2).waitFor();
  assert.equal(await dialog(page).locator("li").count(), 3);
});

visit("drop, gate, promote, put back and jump", async (page) => {
  await openPlay(page);
  await begin(page, "pocketknight");
  await click(page, "e4 g1 g4");
  await press(page, "White knight in hand: 1");
  await press(page, "Cancel");
  await click(page, "e5");
  await press(page, "White knight in hand: 1");
  await click(page, "d4");
  await score(page, /^1\. N@d4$/);
  await page.getByRole("button", { name: "Black knight in hand: 1" }).dragTo(square(page, "d5"));
  await score(page, "N@d5");

  await begin(page, "seirawan");
  await click(page, "b1 c3");
  await unit(page, "c3").waitFor();
  await review(page, "gating");
  await press(page, "White hawk");
  await score(page, "Nc3/H");

  await begin(page, "optional-replacement", { fen: "r3k3/1P6/8/8/8/8/8/4K3 w" });
  await click(page, "b7 a8");
  await page.keyboard.press("Escape");
  await click(page, "b7 a8");
  await press(page, "White knight");
  await sees(page, "Put the rook back on a marked square.");
  await page.locator('.target[data-square="b7"]').waitFor();
  await click(page, "b7");
  await score(page, /bxa8=N.*b7/);

  await begin(page, "checkers", { fen: "7m/8/8/8/1m1m4/8/1m6/M7 w" });
  await click(page, "a1 c3");
  await unit(page, "b2").waitFor({ state: "detached" });
  await sees(page, "Jump on");
  await click(page, "a5");
  await score(page, "a1xc3xa5");
});

visit("turns, secrets, and a game by the keyboard", async (page) => {
  await openPlay(page);
  await begin(page, "progressive-scottish", { prepare: () => page.getByLabel("moves in the first turn").fill("3") });
  await click(page, "e2 e4");
  await sees(page, "2 moves are left in this turn.");

  await begin(page, "mysterious-royal", { kelpie: "black" });
  await click(page, "f1");
  await sees(page, "White's royal man stands on f1.");
  await noScore(page);
  assert.doesNotMatch(await page.locator("main").textContent(), /Black's royal|State:/);
  assert.ok(await button(page, "Copy PGN").isDisabled());

  await begin(page, "tic-tac-toe");
  for (const keys of [[], ["Right"], ["Left", "Up"], ["Right"], ["Left", "Up"]]) {
    for (const key of keys) await pressOnBoard(page, `Arrow${key}`);
    await pressOnBoard(page, "Enter");
  }
  await sees(page, "White wins (three in a row)");
});

async function pressOnBoard(page, key) {
  await settled(page);
  await page.locator(".board").press(key);
}

visit("fairy chess, its rules, and a problem as a game", async (page) => {
  await load(page, "Pieces White Ke1 Rd1 Black Ke8 Pd5\nStipulation #9\nCondition Circe");
  await openPlay(page);
  const prepare = async () => {
    await dialog(page).getByLabel("FEN", { exact: true }).fill("no position");
    await dialog(page).locator(".new-game > :last-child .fault").waitFor();
    await press(page, "Take the problem from Compose");
    await sees(page, "Circe", "dialog");
    await dialog(page).getByPlaceholder("Add a condition").fill("Madrasi");
    await dialog(page)
      .getByRole("option", { name: /^Madrasi/ })
      .first()
      .click();
    await dialog(page).getByRole("button", { name: "Remove Madrasi" }).waitFor();
    await page.getByLabel("The fairy piece to add").selectOption({ label: "Grasshopper" });
    await press(page, "Add fairy piece");
    await sees(page, "G stands for the grasshopper", "dialog");
    await review(page, "new game");
  };
  await begin(page, "chess", { prepare });
  await sees(page, "Chess, Circe, Madrasi", "h2");
  await click(page, "d1 d5");
  await unit(page, "d7").waitFor();
  await tab(page, "Rules");
  await page.getByRole("img", { name: "The moves of the grasshopper" }).first().waitFor();
  await sees(page, "the hurdle", ".game-men");
  await review(page, "rules");
});
