// The main jobs, as a user does them: in the static build, and in Firefox. The other tests have the server in Chromium.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { address, chromiumPath, directory, onPath, patience } from "./harness.js";
import { host } from "./host.js";
import { becomes, load } from "./page.js";
import puppeteer from "puppeteer-core";

const launchers = {
  Chromium: () => ({
    executablePath: chromiumPath,
    args: ["--no-sandbox"],
  }),
  Firefox: (downloadPath) => ({
    browser: "firefox",
    executablePath: process.env.KELPIE_FIREFOX ?? onPath("firefox-esr"),
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": downloadPath },
  }),
};

/** Waits for a shown element whose label or text matches. */
function find(page, selector, pattern = /(?:)/) {
  const search = (selector, source) =>
    [...document.querySelectorAll(selector)].find(
      (element) =>
        element.checkVisibility() &&
        !element.disabled &&
        [element.ariaLabel, element.textContent].some((text) => RegExp(source).test(text?.trim() ?? "")),
    );
  return page.waitForFunction(search, { polling: 50 }, selector, pattern.source).catch(async (cause) => {
    const shown = await page.evaluate(() => document.body.innerText.slice(0, 3000));
    throw new Error(`No ${selector} matches ${pattern}. The page says:\n${shown}`, { cause });
  });
}

const press = async (page, name, within = "") => (await find(page, `${within} button`, RegExp(`^${name}$`))).click();
const click = (page, square) => page.locator(`.board [data-square="${square}"] path`).click();
const unit = (page, square) => find(page, `.board [data-unit="${square}"]`);
const verdict = (page, pattern) => find(page, ".outcome:not([inert]) .solved", pattern);
const solutionMove = async (page, pattern) => find(page, ".outcome:not([inert]) .printed button", pattern);

async function choose(page, label, text) {
  const selector = `select[aria-label="${label}"]`;
  const select = await find(page, selector, RegExp(text));
  const valueOf = (select, text) => [...select.options].find((option) => option.text === text).value;
  await page.select(selector, await select.evaluate(valueOf, text));
}

async function solve(page, text, square) {
  await (await find(page, "label", /Try after each change/)).click();
  await load(page, text);
  await unit(page, square);
  await press(page, "Solve");
}

const jobs = {
  async "compose a mate in 2, step through it, undo and reload"(page) {
    await press(page, "New");
    await find(page, ".diagram .count", /\(0\+0\)/);
    await choose(page, "Kind of play", "Direct");
    await find(page, 'input[aria-label="Moves"]');
    await page.locator('input[aria-label="Moves"]').fill("2");
    for (const [man, square] of [
      ["white king", "c6"],
      ["black king", "a8"],
      ["white rook", "h1"],
    ]) {
      await press(page, man);
      await click(page, square);
      await unit(page, square);
    }
    await verdict(page, /2 solutions. The search is complete/);
    await (await solutionMove(page, /^1.Kb6/)).click();
    await unit(page, "b6");
    await press(page, "Next move");
    await unit(page, "h8");
    await page.keyboard.press("Escape");
    await press(page, "Undo");
    await find(page, ".diagram .count", /\(1\+1\)/);
    await page.reload();
    await find(page, ".diagram .count", /\(1\+1\)/);
    await press(page, "Redo");
    await verdict(page, /2 solutions. The search is complete/);
  },

  async "solve a proof game that takes a while"(page) {
    await solve(page, "Forsyth rsbqkbsr/ppp2ppp/8/8/8/8/PPP2PPP/RSBQKBSR\nStipulation dia6.0\n", "c7");
    await verdict(page, /^2565 solutions. The search is complete/);
  },

  async "stop a long search, and keep what it has found"(page) {
    await solve(page, "Pieces White Kb6 Rh1 Qg2 Sd4 Black Kb8 Qa3 Rf5 Sh5\nStipulation h#9\n", "h5");
    await verdict(page, /[1-9]\d* solutions? so far/);
    await press(page, "Stop");
    await verdict(page, /solutions? found. The search was stopped before its end/);
    await solutionMove(page, /#/);
  },

  async "open, test and save a collection"(page, downloads) {
    await press(page, "Collection");
    const chooser = await page.waitForSelector(".collection input[type=file]");
    await chooser.uploadFile(join(import.meta.dirname, "../../examples/column.olv"));
    await press(page, "Test all");
    await find(page, ".totals", /^(?!.*untested).*sound/);
    await press(page, "Save as");
    await press(page, "Save \\d.*", "dialog");
    const saved = join(downloads, "column.olv");
    await becomes(() => /algebraic:/.test(readFileSync(saved, "utf8")), true);
  },

  async "play a move against kelpie"(page) {
    await press(page, "Play");
    await press(page, "New game");
    await press(page, "Start the game");
    await page.waitForSelector("dialog", { hidden: true });
    for (const square of ["e2", "e4"]) {
      await find(page, '.position[aria-busy="false"] .board');
      await click(page, square);
    }
    await find(page, ".game-score", /^1\. e4\S+$/);
  },
};

let site;
before(async () => (site = await host()));
after(() => site.close());

for (const [name, build] of [
  ["Chromium", "the static build"],
  ["Firefox", "the static build"],
  ["Firefox", "the server"],
]) {
  describe(`${build} in ${name}`, () => {
    const downloads = mkdtempSync(join(directory, "downloads-"));
    let browser;
    before(async () => (browser = await puppeteer.launch(launchers[name](downloads))));
    after(() => browser?.close());

    for (const [job, work] of Object.entries(jobs)) {
      test(job, async () => {
        const downloadBehavior = name === "Chromium" ? { policy: "allow", downloadPath: downloads } : undefined;
        const context = await browser.createBrowserContext({ downloadBehavior });
        try {
          const page = await context.newPage();
          const errors = [];
          page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
          page.on("pageerror", (error) => errors.push(error.message));
          page.setDefaultTimeout(patience);
          await page.setViewport({ width: 1280, height: 1000 });
          await page.goto(build === "the server" ? address : site.address);
          await work(page, downloads);
          assert.deepEqual(errors, []);
        } finally {
          await context.close();
        }
      });
    }
  });
}
