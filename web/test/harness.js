// The app in a real Chromium, against a real kelpie. KELPIE_SHOTS names a directory for screenshots.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** `npm test` builds it first. */
export const program = join(import.meta.dirname, "../build/kelpie");
export const directory = mkdtempSync(join(tmpdir(), "kelpie-"));
/** The longest wait for anything, in milliseconds. Only a test that fails waits so long. */
export const patience = Number(process.env.KELPIE_PATIENCE ?? 60_000);
export let browser, address;
let server;

export const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((path) => join(path, name))
    .find(existsSync);

/** Starts a kelpie of its own, and returns the process and its address. */
export async function serve(port = 0, ...words) {
  const env = { ...process.env, XDG_CACHE_HOME: directory };
  const child = spawn(program, ["serve", "-port", String(port), "-nobrowser", ...words], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [banner] = await once(child.stdout, "data");
  return [child, String(banner).match(/http\S+/)[0]];
}

export const chromiumPath = process.env.KELPIE_CHROMIUM ?? onPath("chromium");

before(async () => {
  [server, address] = await serve();
  browser = await chromium.launch({ executablePath: chromiumPath });
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(directory, { recursive: true });
});

/** Runs a test on a new page, whose console must stay free of errors. */
export function visit(name, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 860 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(patience);
    const page = await context.newPage();
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    try {
      await page.goto(address);
      await page.locator("main").waitFor();
      await body(page);
      assert.deepEqual(errors, []);
    } finally {
      await shoot(page, name);
      await context.close();
    }
  });
}

async function shoot(page, name) {
  const folder = process.env.KELPIE_SHOTS;
  if (folder && !page.isClosed())
    await page.screenshot({ path: join(folder, `${name.replaceAll(/\W+/g, "-")}.png`), fullPage: true });
}

/** Demands that the page as it stands has no serious fault by axe-core, and need not be scrolled sideways. */
export async function review(page, name) {
  await page.evaluate(axe.source);
  const before = page.viewportSize();
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 820],
    ["light", 390],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: before.height });
    await shoot(page, `${name} ${colorScheme} ${width}`);
    const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
    const fits = () =>
      [...document.querySelectorAll("html, dialog")].every((frame) => frame.scrollWidth <= frame.clientWidth);
    assert.ok(await page.evaluate(fits), `${name} is too wide for ${width}`);
  }
  await page.setViewportSize(before);
}
