// The app in a real Chromium, against a real kelpie. KELPIE_SHOTS names a directory for screenshots.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const directory = mkdtempSync(join(tmpdir(), "kelpie-"));
let server, browser, address;

before(async () => {
  const program = join(directory, "kelpie");
  execFileSync("go", ["build", "-pgo=off", "-o", program, "../cmd/kelpie"]);
  const env = { ...process.env, KELPIE_CACHE: join(directory, "cache") };
  server = spawn(program, ["serve", "-port", "0", "-nobrowser"], { env, stdio: ["ignore", "pipe", "inherit"] });
  address = String((await once(server.stdout, "data"))[0]).match(/http\S+/)[0];
  const executablePath = process.env.KELPIE_CHROMIUM ?? process.env.PATH.split(delimiter).map((path) => join(path, "chromium")).find(existsSync);
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(directory, { recursive: true });
});

/** Runs a test on a new page, whose console must stay free of errors. */
function visit(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, permissions: ["clipboard-read", "clipboard-write"], ...options });
    const page = await context.newPage();
    const errors = [];
    page.setDefaultTimeout(Number(process.env.KELPIE_PATIENCE ?? 60_000));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    try {
      await page.goto(address);
      await sees(page, "#solve-status", "complete: 1 solution");
      await body(page);
      assert.deepEqual(errors, []);
    } finally {
      if (process.env.KELPIE_SHOTS) await page.screenshot({ path: join(process.env.KELPIE_SHOTS, `${name.replaceAll(/\W+/g, "-")}.png`) });
      await context.close();
    }
  });
}

const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const square = (page, name) => page.locator(`section:not([hidden]) .board [data-square="${name}"] path`);
const unit = (page, name) => page.locator(`section:not([hidden]) .board [data-unit="${name}"]`);
const hasText = (page, text) => page.waitForFunction((text) => document.getElementById("text").value.includes(text), text);

visit("compose by dragging and typing, and solve", async (page) => {
  await page.fill("#text", "Stipulation #1\n");
  await sees(page, "#fault", "no pieces");
  await page.getByRole("button", { name: "white king" }).dragTo(square(page, "b6"));
  await page.getByRole("button", { name: "black king" }).click();
  await square(page, "a8").click();
  await page.getByRole("button", { name: "black king" }).click();
  await page.focus("#board");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown", "R"]) await page.keyboard.press(key);
  await hasText(page, "White Kb6 Rc7");
  await sees(page, "#rows", "1.Rc7-c8#!");
  await square(page, "c7").dragTo(square(page, "h1"));
  await sees(page, "#rows", "1.Rh1-h8#!");
  await page.selectOption("#fairy", "G");
  await page.getByRole("button", { name: "neutral grasshopper" }).dragTo(square(page, "e4"));
  await hasText(page, "Neutral Ge4");
  await page.reload();
  await unit(page, "e4").waitFor();
  await page.click("#undo");
  await unit(page, "e4").waitFor({ state: "detached" });
});

visit("a fault is marked at its word, and a condition is found by its rule", async (page) => {
  await page.fill("#text", "k7/8/1K6/8/8/8/8/7R w - -");
  await hasText(page, "FEN k7");
  await page.fill("#condition", "reborn");
  await page.locator("#conditions button", { has: page.getByText("Circe", { exact: true }) }).click();
  await hasText(page, "Condition Circe");
  await page.fill("#text", "Pieces White Kb6 Rh1 Black Ka8\nStipulation #1\nCondition Madrasi Cirse");
  await sees(page, "#text-marks mark", "Cirse");
  await page.fill("#condition", "madrasi");
  assert.equal(await unit(page, "h1").count(), 1);
}, { colorScheme: "dark" });

visit("step through variations and tries", async (page) => {
  await page.getByRole("button", { name: "1...b7*a6" }).click();
  await sees(page, "#caption", "1...b7*a6");
  await page.keyboard.press("ArrowRight");
  await sees(page, "#caption", "2.b6-b7#");
  assert.equal(await unit(page, "b6").count(), 0);
  await page.click("#back");
  await page.click("#back");
  await sees(page, "#caption", "1.Ra1-a6!");
});

visit("replay a Circe helpmate", async (page) => {
  await page.fill("#text", "Pieces White Kb6 Rd5 Black Ka8 Pe6\nStipulation h#1\nCondition Circe");
  await page.getByRole("button", { name: "1.e6*d5[+wRh1]" }).click();
  await page.locator('#board [data-mark="h1"]').waitFor();
  assert.equal(await unit(page, "h1").count(), 1);
  await page.click("#forward");
  await unit(page, "h8").waitFor();
});

visit("replay a Chess960 proof game from its array", async (page) => {
  await page.fill("#text", "FEN nrbqkbnr/pppp1ppp/8/4p3/8/1N6/PPPPPPPP/1RBQKBNR\nStipulation dia1.0\nCondition Chess960");
  await page.getByRole("button", { name: "Chess960 NRBQKBNR" }).click();
  await unit(page, "a1").waitFor();
  await page.click("#forward");
  await page.click("#forward");
  await sees(page, "#caption", "e7-e5");
  assert.deepEqual([await unit(page, "a1").count(), await unit(page, "b3").count()], [0, 1]);
}, { viewport: { width: 768, height: 1024 } });

visit("take back a move", async (page) => {
  await page.fill("#text", "Pieces White Kb6 Rh1 Black Ka8\nStipulation -1w & #1");
  await page.getByRole("button", { name: /^-1.Rg1\*Sh1/ }).click();
  await unit(page, "g1").waitFor();
  assert.equal(await unit(page, "h1").count(), 1);
});

visit("stop a long search, which outlasts a reload", async (page) => {
  await page.uncheck("#automatic");
  await page.fill("#text", "FEN rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\nStipulation #12");
  await page.click("#solve");
  await page.locator("#solve-stop").waitFor();
  await page.reload();
  await page.click("#solve-stop");
  await sees(page, "#solve-status", "partial: 0 solutions found, stopped by an interrupt");
});

visit("a hundred thousand solutions", async (page) => {
  await page.uncheck("#automatic");
  await page.fill("#text", "Pieces White Kf1 Qd1 Rh2 Black Ke5 Qb8\nStipulation h+3\nOption MaxSolutions 100000");
  await page.click("#solve");
  await sees(page, "#solve-status", "100000 solutions");
  await page.locator("#rows-pager").getByRole("button", { name: "Last" }).click();
  await page.locator("#rows-pager").getByRole("button", { name: "Previous" }).click();
  await sees(page, "#rows-pager", "99,901–100,000");
  assert.equal(await page.locator("#rows li").count(), 100);
  await page.locator("#rows .move").last().click();
  await sees(page, "#caption", "+");
});

async function testColumn(page) {
  await page.click("#to-collection");
  await page.setInputFiles("#file", "../examples/column.olv");
  await sees(page, "#totals", "3 untested");
  await page.click("#check");
  await sees(page, "#check-status", "3 of 3 tested");
}

visit("test a collection", async (page) => {
  await testColumn(page);
  await page.reload();
  await sees(page, "#entries li:nth-child(2)", "also 1.Rg2-g8#");
  assert.deepEqual(await page.locator("#totals button").allTextContents(), ["2 sound", "1 cooked"]);
});

visit("take a repair, and save it with the collection", async (page) => {
  await testColumn(page);
  await page.locator("#entries li:nth-child(2)").getByRole("button", { name: "Open" }).click();
  await hasText(page, "Rg2");
  await page.click("#repair");
  const version = page.locator("#versions li", { hasText: "-wRg2" });
  await version.locator('[data-mark="g2"]').waitFor();
  await version.getByRole("button").click();
  await hasText(page, "Version, found with kelpie");
  await page.click("#update");
  await page.click("#to-collection");
  await page.click("#check");
  await sees(page, "#totals", "3 sound");
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.match(readFileSync(await file.path(), "utf8"), /Morphy, Paul[^]*year: 1856[^]*-wRg2/);
  await page.click("#to-compose");
  await version.scrollIntoViewIfNeeded();
});

visit("a link holds the problem, and markup stays text", async (page) => {
  const author = '<img src=x onerror="alert(1)"> Rãican & Østmoe, Каспарян';
  await page.fill("#text", `Author ${author}\nPieces White Kb6 Rh1 Black Ka8\nStipulation #1`);
  await page.click("#link");
  await sees(page, "#notice", "copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.fill("#text", "");
  await page.goto(link);
  await sees(page, "#rows", "1.Rh1-h8#");
  await page.click("#add");
  await page.click("#to-collection");
  await sees(page, "#entries h3", '<img src=x onerror="alert(1)"> Rãican & Østmoe');
  assert.equal(await page.locator("img").count(), 0);
});

visit("play Xiangqi against kelpie", async (page) => {
  await page.click("#to-play");
  await page.fill("#thinking", "0.1");
  await page.selectOption("#game", "xiangqi");
  await square(page, "i10").waitFor();
  await square(page, "h3").dragTo(square(page, "e3"));
  await sees(page, "#score", /^1\. Che3 \S+$/);
  await page.reload();
  await page.click("#take-back");
  await unit(page, "h3").waitFor();
  await square(page, "b3").click();
  await page.locator('#game-board .target[data-square="b10"]').waitFor();
});

visit("two people play checkers", async (page) => {
  await page.click("#to-play");
  await page.selectOption("#kelpie", "none");
  await page.selectOption("#game", "checkers");
  await sees(page, "#game-status", "Black to move");
  for (const [from, to] of [["d6", "c5"], ["c3", "d4"], ["c5", "b4"], ["a3", "c5"]]) {
    await square(page, from).click();
    await square(page, to).click();
    await unit(page, from).waitFor({ state: "detached" });
  }
  assert.equal(await page.locator("#game-board [data-unit]").count(), 23);
}, { colorScheme: "dark" });

visit("explore a table", async (page) => {
  await page.click("#to-play");
  await sees(page, "#game-status", "White to move");
  await page.click("#ending");
  await sees(page, "#report", "longest win: 16 moves");
  await page.locator("#legal button", { hasText: "wins in 16 moves" }).first().click();
  await sees(page, "#legal button", "loses in 15 moves");
});
