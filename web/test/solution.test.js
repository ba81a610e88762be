import assert from "node:assert/strict";
import { review, visit } from "./harness.js";
import { caption, copied, drag, load, press, sees, solve, tab, unit, verdict } from "./page.js";

const move = (page, name) => page.locator(".printed").getByRole("button", { name, exact: true }).first().click();
const row = (page, text) => sees(page, text, ".outcome:not([inert]) .printed li");

const morphy = "Author Paul Morphy\nPieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7\nStipulation #2\n";
const endless = "FEN rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\nStipulation #12\n";

visit("read a two-mover, step through it and copy it", async (page) => {
  await load(page, `${morphy}Option Try SetPlay\n`);
  await row(page, "Set play");
  await verdict(page, "1 solution. The search is complete.");
  // Only the report may look as if the problem were sound.
  assert.equal(await page.locator(".solved strong").getAttribute("class"), null);
  await row(page, "1.Ra6! zugzwang");
  await row(page, /1...Bh2, Bg3, .* 2.Rxa7#|1...Bc7, Bd6, .* 2.Rxa7#/);
  await row(page, /^but 1.../);
  assert.match(await page.locator(".printed").innerText(), /Set play[^]*1\.Ra6![^]*Tries[^]*\?/);

  await move(page, "1...bxa6");
  await caption(page, "1...bxa6");
  await page.keyboard.press("ArrowRight");
  await caption(page, "2.b7#");
  assert.equal(await unit(page, "b6").count(), 0);
  await press(page, "Previous move");
  await press(page, "Previous move");
  await caption(page, "1.Ra6!");

  // The mate after a merged defence is played from that defence.
  await move(page, "Be5");
  await page.keyboard.press("ArrowRight");
  await caption(page, "2.Rxa7#");
  await unit(page, "e5").waitFor();
  await sees(page, "2.Rxa7#", ".printed [aria-current]");
  await review(page, "solution");
  await page.keyboard.press("Escape");
  await unit(page, "a1").waitFor();

  await press(page, "Copy as text");
  await sees(page, "has been copied", "body");
  assert.match(await copied(page), /1\.Ra6! zugzwang\n {2}1\.\.\./);
  await press(page, "Copy as LaTeX");
  await sees(page, "copied as LaTeX", "body");
  assert.match(await copied(page), /\\begin\{diagram\}[^]*Paul Morphy[^]*\\solution/);

  await press(page, "Use as intended solution");
  await sees(page, "This is now the intended solution", "body");
  await tab(page, "Text");
  await sees(page, "1.Ra6! zugzwang", ".desk-problem");

  await page.getByLabel("Always show variations").uncheck();
  await page.locator(".printed li", { hasText: "bxa6" }).waitFor({ state: "detached" });
});

visit("the key is in sight after long set play", async (page) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  // A problem by Sam Loyd.
  await load(page, "FEN 2brrb2/8/p7/7Q/1p1kpPp1/1P1pN1K1/3P4/8\nStipulation #2\nOption Try SetPlay");
  await row(page, "1.Qa5!");
  const key = await page.locator('.printed [data-kind="key"]').boundingBox();
  const list = await page.locator(".printed").boundingBox();
  assert.ok(key.y >= list.y && key.y + key.height <= Math.min(list.y + list.height, 720));
});

visit("the solution follows a drag, and never outlives its position", async (page) => {
  await load(page, "Pieces White Kb6 Rh1 Black Ka8\nStipulation #1\n");
  await row(page, "1.Rh8#");
  await drag(page, "h1", "g1");
  await row(page, "1.Rg8#");
  await drag(page, "g1", "g8");
  await sees(page, "The problem cannot be solved: White is to move and can capture the king.");
  assert.equal(await page.locator(".printed, .solved").count(), 0);
});

visit("each twin and each half of a duplex has its verdict", async (page) => {
  await load(page, "Pieces White Kb6 Rh1 Black Ka8\nStipulation #1\nTwin Remove h1\nTwin Move h1 g1\n");
  await verdict(page, "2 solutions in all, but none in b). Every search is complete.");
  await sees(page, "b) No solution", ".solved li");
  await sees(page, "c) wRh1→g1", ".diagram");
  await move(page, "1.Rg8#!");
  await unit(page, "g8").waitFor();
  await review(page, "twins");

  await load(page, "Pieces White Kb6 Rh1 Black Ka8\nStipulation h#1\nOption Duplex\n");
  await sees(page, "first half 1 solution", ".solved li");
  await sees(page, "duplex half No solution", ".solved li");
  await unit(page, "h1").waitFor();

  await load(page, `${morphy}Option MaxFlightsquares 1\n`);
  await verdict(page, "1 solution found. The search was restricted by");
});

visit("step through fairy play, a game, a retraction and a study", async (page) => {
  await load(page, "Pieces White Kb6 Rd5 Black Ka8 Pe6\nStipulation h#1\nCondition Circe");
  await move(page, "1.exd5[+wRh1]");
  await page.locator('.board [data-mark="h1"]').waitFor();
  await press(page, "Next move");
  await unit(page, "h8").waitFor();

  await load(page, "FEN nrbqkbnr/pppp1ppp/8/4p3/8/1N6/PPPPPPPP/1RBQKBNR\nStipulation dia1.0\nCondition Chess960");
  await row(page, "NRBQKBNR: 1.Sb3 e5");
  await move(page, "1.Sb3");
  await press(page, "Previous move");
  await unit(page, "a1").waitFor();
  await press(page, "Next move");
  await press(page, "Next move");
  await caption(page, "1...e5");

  await load(page, "Pieces White Kb6 Rh1 Black Ka8\nStipulation -1w & #1");
  await page.getByRole("button", { name: /^-1.Rg1\*Sh1/ }).click();
  await unit(page, "g1").waitFor();
  assert.equal(await unit(page, "h1").count(), 1);

  await load(page, "Pieces White Kb6 Rh1 Black Ka8\nStipulation +");
  await move(page, "1.Rh8#!");
  await unit(page, "h8").waitFor();
});

visit("a long search outlasts a remark, a reload and a change of the problem", async (page) => {
  await page.getByLabel("Try after each change").uncheck();
  await load(page, endless);
  await sees(page, "Press Solve");
  await press(page, "Solve");
  await verdict(page, "No solution so far");
  await load(page, `Remark a thought\n${endless}  `);
  await tab(page, "Themes");
  await tab(page, "Solution");
  await verdict(page, "No solution so far");
  await page.reload();

  await load(page, morphy);
  await sees(page, "Your search of an earlier position goes on");
  assert.equal(await page.locator(".solved").count(), 0);
  await press(page, "Open that position");
  await press(page, "Stop");
  await verdict(page, "No solution found. The search was stopped before its end.");
});

visit("the only solution of a running search is shown", async (page) => {
  // The mate is found at once, and the other first moves cannot be refuted in any time.
  await solve(page, "FEN rnbqkbnr/ppppp2p/5p2/6p1/3PP3/8/PPP2PPP/RNBQKBNR\nStipulation #20\n", "g5");
  await row(page, "1.Qh5#");
  await verdict(page, "1 solution so far");
  await move(page, "1.Qh5#!");
  await unit(page, "h5").waitFor();
  await press(page, "Stop");
  await verdict(page, "1 solution found. The search was stopped before its end.");
  await row(page, "1.Qh5#");
});

visit("ten thousand solutions come in pages", async (page) => {
  await solve(page, "Pieces White Kf1 Qd1 Rh2 Black Ke5 Qb8\nStipulation h+3\nOption MaxSolutions 10000", "e5");
  await verdict(page, "10000 solutions found. The search was stopped by");
  await press(page, "Last");
  await sees(page, "9,901–10,000", ".pager");
  await page.locator(".printed .move").last().click();
  await caption(page, "+");
  assert.equal(await page.locator(".printed li").count(), 100);
});
