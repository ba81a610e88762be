// What all views share: the keyboard, touch, and a narrow window.

import assert from "node:assert/strict";
import { review, visit } from "./harness.js";
import { button, caption, dialog, load, press, sees, settled, square, tab, unit } from "./page.js";

const hasFocus = (locator) => locator.and(locator.page().locator(":focus")).waitFor();

/** Presses Tab until the control has the focus, which must show at each stop, and then the keys. */
async function reach(control, ...keys) {
  const page = control.page();
  await control.waitFor();
  for (let stops = 0; !(await control.evaluate((element) => element === document.activeElement)); stops++) {
    assert.ok(stops < 120, `Tab does not reach ${control}`);
    await page.keyboard.press("Tab");
    const unmarked = await page.evaluate(() => {
      const element = document.querySelector(":focus:not(.cm-content)");
      return element && getComputedStyle(element).outlineStyle === "none" ? element.outerHTML : "";
    });
    assert.equal(unmarked, "");
  }
  for (const key of keys) await page.keyboard.press(key);
}

/** Opens a dialog, reviews it and leaves it. */
async function glance(page, name) {
  await reach(button(page, name), "Enter");
  await page.locator("dialog :focus").waitFor();
  await review(page, name);
  await page.keyboard.press("Escape");
  await hasFocus(button(page, name));
}

visit("compose by the keyboard alone", async (page) => {
  await sees(page, "Rxa7#");
  await review(page, "first visit");
  await reach(button(page, "Skip to the tools"), "Enter");
  await hasFocus(page.getByRole("tab", { name: "Solution" }));
  await reach(button(page, "Solve"), "Enter");
  await hasFocus(button(page, "Solve"));
  await reach(button(page, "Next move"), "Enter");
  await reach(button(page, "Back to the diagram"), "Enter");
  await page.locator(".plate:focus-within").waitFor();
  await reach(page.locator(".board"), "Delete");
  await unit(page, "a1").waitFor({ state: "detached" });
  await glance(page, "Fairy piece…");
  await reach(page.getByRole("button", { name: /^FEN, image/ }), "Enter");
  await glance(page, "Paste FEN…");
  await reach(button(page, "Undo"), "Enter");
  await unit(page, "a1").waitFor();
  await page.locator(".toolbar :focus").waitFor();
  await reach(page.getByRole("tab", { name: "Solution" }), "ArrowRight");
  await glance(page, "All moves…");
  await reach(button(page, "All moves…"), "Enter", "Enter");
  await sees(page, "Black to move", '[role="status"]');
  await hasFocus(button(page, "All moves…"));
});

visit("the form, the reports, the search and the endings by the keyboard alone", async (page) => {
  const field = (name) => page.getByLabel(name, { exact: true });
  const group = (name) => page.locator(".form summary", { hasText: name });
  await load(page, "Pieces White Kb6 Rh1 Rg2 Black Ka8\nStipulation #2\n");
  await unit(page, "g2").waitFor();
  await reach(page.getByRole("spinbutton", { name: "Moves" }), "ArrowDown");
  await caption(page, "#1");
  await reach(group("Options"), "Enter");
  await reach(field("Set play"), "Space");
  await reach(field("Another option"), "ArrowDown", "ArrowDown");
  await hasFocus(field("Another option"));
  await reach(group("Twins"), "Enter");
  await reach(button(page, "Add a twin"), "Enter");
  await reach(field("From square"), "g", "2", "Tab", "f", "2", "Enter");
  await hasFocus(button(page, "Add a twin"));
  await reach(page.getByRole("button", { name: /^Remove b\)/ }), "Enter");
  await hasFocus(button(page, "Add a twin"));
  await reach(group("Intention"), "Enter");
  await reach(field("Intended solution"), ..."1.Rh8#");

  await reach(page.getByRole("tab", { name: "Solution" }), "ArrowRight", "ArrowRight");
  await sees(page, "cooked", ".badge");
  await page.keyboard.press("ArrowRight");
  await sees(page, "cooked", ".verdict-of-twin");
  await page.keyboard.press("ArrowRight");
  await reach(button(page, "Show a game"), "Enter", "ArrowRight");
  await caption(page, "After 1.");
  await page.keyboard.press("Escape");
  await hasFocus(button(page, "Show a game"));
  await reach(page.locator(".last-moves button").first(), "Enter");
  await caption(page, "Before");
  await reach(page.getByRole("tab", { name: "Retro" }), "ArrowRight");
  await reach(button(page, "Find repairs"), "Enter");
  await sees(page, "single changes were tried");
  await reach(button(page, "Use this"), "Enter");
  await page.locator(".search-finds").waitFor({ state: "detached" });
  await page.locator(".desk-tools:focus-within").waitFor();

  await reach(button(page, "Play"), "Enter");
  await reach(page.getByRole("tab", { name: "Moves" }), "ArrowLeft");
  await reach(button(page, "Remove the white rook"), "Enter");
  await reach(field("The white man to add"), "Q");
  await reach(button(page, "Add white man"), "Enter");
  await reach(button(page, "Explore"), "Enter");
  await reach(button(page, "Play White's win in 10"), "Enter");
  await reach(page.locator(".move-values button").first(), "Enter");
  await sees(page, "Black to move", '[role="status"]');
  await page.locator('[role="tabpanel"]:focus-within').waitFor();
});

visit("collect and play by the keyboard alone", async (page) => {
  await reach(button(page, "Collection"), "Enter");
  await review(page, "no collection");
  await reach(button(page, "New collection"), "Enter");
  await glance(page, "Rename");
  await reach(button(page, "New problem"), "Enter");
  await sees(page, "You are editing no. 1");
  await page.locator("main:focus-within").waitFor();
  await reach(button(page, "Collection"), "Enter");
  await glance(page, "Save as");
  await reach(button(page, "Test all"), "Enter");
  await sees(page, "refused");
  await hasFocus(button(page, "Test all"));

  await reach(button(page, "Play"), "Enter");
  await reach(button(page, "New game"), "Enter");
  await reach(dialog(page).getByLabel("Players"), "End");
  await page.locator(".start-game button:enabled").waitFor();
  await reach(button(page, "Start the game"), "Enter");
  await hasFocus(button(page, "New game"));
  await settled(page);
  await reach(page.locator(".board"), "ArrowUp", "Enter", "ArrowUp", "Enter");
  await sees(page, "Black to move", '[role="status"]');
  await hasFocus(page.locator(".board"));
  await glance(page, "My games");
  await reach(button(page, "My games"), "Enter");
  await reach(button(page, "Delete"), "Enter");
  await review(page, "a question");
  await page.keyboard.press("Escape");
  await hasFocus(button(page, "Delete"));
});

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Draws a finger from one element to another. Playwright itself can only tap. */
async function swipe(from, to) {
  const session = await from.page().context().newCDPSession(from.page());
  // By its clock the finger is slow, or else the page would glide on and swallow the next tap.
  let timestamp = Date.now() / 1000 - 7;
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: ++timestamp });
  const [start, end] = [await centre(from), await centre(to)];
  await touch("touchStart", start);
  for (const part of [0.25, 0.5, 0.75, 1, 1])
    await touch("touchMove", { x: start.x + part * (end.x - start.x), y: start.y + part * (end.y - start.y) });
  await touch("touchEnd");
}

/** Taps a control, which must leave the whole board and itself in sight. */
async function step(control) {
  await control.tap();
  const page = control.page();
  await page.waitForFunction(() => {
    const { top, bottom } = document.querySelector(".board").getBoundingClientRect();
    return top >= 0 && bottom < innerHeight;
  });
  const [board, box] = [await page.locator(".board").boundingBox(), await control.boundingBox()];
  assert.ok(box.y + box.height / 2 > board.y + board.height, `the board covers ${control}`);
}

visit(
  "on a phone a finger drags, taps and scrolls, and the board stays in sight",
  async (page) => {
    await unit(page, "a1").waitFor();
    await swipe(square(page, "a1"), square(page, "c4"));
    await unit(page, "c4").waitFor();
    await square(page, "c4").tap();
    await square(page, "a1").tap();
    await unit(page, "a1").waitFor();
    await swipe(page.locator(".men button").first(), square(page, "h3"));
    await unit(page, "h3").waitFor();
    assert.equal(await page.evaluate(() => scrollY), 0);

    await load(page, "FEN rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR\nStipulation PG 1.0\n");
    await sees(page, "e5", '.outcome[aria-busy="false"]');
    await step(button(page, "Next move"));
    await tab(page, "Retro");
    await page.locator(".proof").first().tap();
    await step(button(page, "Forward"));
    await tab(page, "Moves");
    await sees(page, "You are playing moves");
    await swipe(square(page, "e2"), square(page, "e4"));
    await step(button(page, "Previous move"));

    await press(page, "Play");
    await page.getByLabel("Players").selectOption("none");
    await settled(page);
    await swipe(square(page, "e2"), square(page, "e4"));
    await sees(page, "e4", ".game-score");
    await step(button(page, "Back"));
    await page.evaluate(() => scrollTo(0, 0));
    await swipe(square(page, "h3"), square(page, "h6"));
    await page.waitForFunction(() => scrollY > 0);
  },
  { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true },
);
