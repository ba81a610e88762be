// What a user sees on the page and does there. A scope is the page or a part of it.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { patience } from "./harness.js";

export const button = (scope, name) => scope.getByRole("button", { name, exact: true }).first();
export const dialog = (page) => page.getByRole("dialog");
export const editor = (page) => page.getByRole("textbox", { name: "Popeye's text" });
export const card = (page, number) => page.getByRole("listitem", { name: `No. ${number}`, exact: true });
export const square = (page, name) => page.locator(`.board [data-square="${name}"] path`);
export const unit = (page, name) => page.locator(`.board [data-unit="${name}"]`);

export const copied = (page) => page.evaluate(() => navigator.clipboard.readText());
export const textOf = (page) =>
  editor(page).evaluate((content) =>
    [...content.querySelectorAll(".cm-line")].map((line) => line.textContent).join("\n"),
  );

export const sees = (scope, text, selector = "main") => scope.locator(selector, { hasText: text }).first().waitFor();
export const caption = (page, text) => sees(page, text, ".caption");
export const verdict = (page, text) => sees(page, text, ".outcome:not([inert]) .solved p");
export const hasText = (page, text) => becomes(() => textOf(page), text);
/** Waits until the board of Play shows the present position. */
export const settled = (page) => page.locator('.position[aria-busy="false"]').waitFor();

/** Waits until a probe gives the expected value, and else fails with the last that it gave. */
export async function becomes(probe, expected) {
  const end = Date.now() + patience;
  for (;;) {
    try {
      return assert.deepEqual(await probe(), expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
    await pause(10);
  }
}

/** Opens a problem as a link does. */
export const load = (page, text) =>
  page.evaluate((text) => (location.hash = `problem=${encodeURIComponent(text)}`), text);
export const press = (scope, name) => button(scope, name).click();
export const tab = (page, name) => page.getByRole("tab", { name, exact: true }).click();
export const undo = (page) => page.keyboard.press("Control+z");

export async function drag(page, from, to) {
  await unit(page, from).waitFor();
  await square(page, from).dragTo(square(page, to));
}

/** Adds to the text, as pasting does. */
export async function append(page, text) {
  await editor(page).press("Control+End");
  await page.keyboard.insertText(text);
}

/** Opens a problem, which has a man on the square, and searches without a time limit. */
export async function solve(page, text, square) {
  await page.getByLabel("Try after each change").uncheck();
  await load(page, text);
  await unit(page, square).waitFor();
  await press(page, "Solve");
}

/** Holds back the requests of a route. The result lets them go. */
export async function hold(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/api/v1/${route}`, (request) => released.then(() => request.fallback()));
  return release;
}

/** Gives the requests of a route so much time that a slow machine does not meet their limit. */
export function allowTime(page, route) {
  return page.route(`**/api/v1/${route}`, (request) =>
    request.fallback({ postData: { ...request.request().postDataJSON(), seconds: 600 } }),
  );
}

/** Without a pause between them, keystrokes are one step of the history. */
export const stopClock = (page) => page.evaluate(() => void (performance.now = () => 0));
