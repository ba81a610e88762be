// What only the static build has. jobs.test.js has its main jobs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { browser, patience, review } from "./harness.js";
import { host } from "./host.js";
import { drag, load, press, sees, solve, unit, verdict } from "./page.js";

const mate = "Pieces White Kb6 Rh1 Black Ka8\nStipulation #1\n";
const endless = "FEN rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\nStipulation #12\n";
const longGame = "Forsyth rsbqkbsr/ppp2ppp/8/8/8/8/PPP2PPP/RSBQKBSR\nStipulation dia6.0\n";

const isModule = (name) => name.endsWith(".wasm.gz");

/** Runs a test on a page with three cores. `change` is that of the host. */
function visit(name, body, change) {
  test(name, async () => {
    const site = await host(change);
    const context = await browser.newContext({ viewport: { width: 1280, height: 860 } });
    context.setDefaultTimeout(patience);
    await context.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
    try {
      const page = await context.newPage();
      await page.goto(site.address, { waitUntil: "commit" });
      await body(page);
    } finally {
      await context.close();
      site.close();
    }
  });
}

/** Adds a script to each worker, which hears its messages first. */
const inWorkers = (listener) => (name, content) =>
  name.startsWith("worker") ? `addEventListener("message", ${listener});\n${content}` : content;

/** The first two workers are those for editing and for searches. */
const helpersEnd = (page) =>
  Promise.all(
    page
      .workers()
      .slice(2)
      .map((worker) => worker.waitForEvent("close")),
  );

let release;
const released = new Promise((resolve) => (release = resolve));
let fetches = 0;

visit(
  "say that the solver is loading, that it has failed, and what needs the installed program",
  async (page) => {
    await sees(page, "Loading the solver", "#loading");
    await review(page, "static loading");
    release();
    await sees(page, "could not be loaded", "#loading");
    await review(page, "static failure");
    await press(page, "Try again");
    await page.getByText("Some jobs need the installed program").click();
    await sees(page, "chess engine or Syzygy files", "footer");
    await unit(page, "a8").waitFor();
    await review(page, "static");
  },
  async (name, content, response) => {
    if (!isModule(name)) return content;
    await released;
    // The second time the host declares the compression, as some do.
    if (fetches++ === 0) response.statusCode = 503;
    else response.setHeader("Content-Encoding", "gzip");
    return content;
  },
);

visit("a long search takes a helper for each core, leaves the page free, and keeps its time limit", async (page) => {
  await load(page, endless);
  await verdict(page, /stopped by the time limit/);
  await helpersEnd(page);
  await press(page, "Solve");
  await verdict(page, "No solution so far");
  while (page.workers().length < 2 + 3) await page.waitForEvent("worker");
  await drag(page, "e2", "e4");
  await unit(page, "e4").waitFor();
  await load(page, mate);
  await verdict(page, "1 solution. The search is complete.");
  await press(page, "Stop and discard");
  await helpersEnd(page);
});

visit(
  "the tasks of helpers that crash are done all the same",
  async (page) => {
    await solve(page, longGame, "c7");
    await verdict(page, "2565 solutions. The search is complete.");
  },
  inWorkers(({ data }) => {
    if (data.route !== "share") return;
    const post = postMessage;
    let answers = 0;
    self.postMessage = (reply) => post(answers++ < 2 ? reply : { kind: "crash" });
  }),
);

visit(
  "a worker that crashes or does not answer gives an error, and the next job a new worker",
  async (page) => {
    await solve(page, `Remark crash\n${endless}`, "e2");
    await sees(page, "kelpie has failed in this browser, so there is no result");
    assert.equal(await page.locator(".solved").count(), 0);

    await load(page, endless.replace("#12", "#11"));
    await sees(page, "Press Solve");
    await press(page, "Solve");
    await verdict(page, "No solution so far");
    await page.clock.install();
    await press(page, "Stop");
    await page.clock.runFor(11_000);
    await sees(page, "kelpie did not answer and had to be ended");
    assert.equal(await page.locator(".solved").count(), 0);

    await load(page, mate);
    await unit(page, "b6").waitFor();
    await press(page, "Solve");
    await verdict(page, "1 solution. The search is complete.");
  },
  inWorkers(({ data }) => {
    if (data.route === "solve") self.task = data.request;
    if (data.route === "watch" && self.task.includes("crash")) throw new Error("a fault");
    while (data.kind === "ping" && self.task?.includes("#11"));
  }),
);

visit("a large collection is shown while it is read, and the reading can be cancelled", async (page) => {
  const entry = '---\nalgebraic:\n  white: [Kb6, Rh1]\n  black: [Ka8]\nstipulation: "#1"\n';
  const file = { name: "large.olv", mimeType: "", buffer: Buffer.from(entry.repeat(100_000)) };
  await press(page, "Collection");
  await page.locator(".collection input[type=file]").setInputFiles(file);
  await page.locator(".entry svg").first().waitFor();
  await press(page, "Cancel");
  await sees(page, "No collection is open");
});
