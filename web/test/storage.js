// What the browser stores of the user's work, and the tabs and lists that show it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { address } from "./harness.js";
import { card, dialog, press, sees, tab } from "./page.js";

/** Headless tabs all have the focus, so a change of tabs is told by hand. */
export const turnTo = (page) => page.evaluate(() => dispatchEvent(new Event("focus")));

export async function newTab(context) {
  const page = await context.newPage();
  await page.goto(address);
  await tab(page, "Text");
  return page;
}

export async function listed(page, kind) {
  await press(page, `My ${kind}s`);
  await dialog(page).locator("li, p").first().waitFor();
  const count = await dialog(page).locator("li").count();
  await page.keyboard.press("Escape");
  await dialog(page).waitFor({ state: "detached" });
  return count;
}

export async function rename(page, name) {
  await press(page, "Rename");
  await dialog(page).getByLabel("Name").fill(name);
  await page.keyboard.press("Enter");
  await dialog(page).waitFor({ state: "detached" });
}

export const sample = (name) => JSON.parse(readFileSync(join(import.meta.dirname, "testdata", name), "utf8"));

/** Replaces all that the browser stores, and leaves the page at an address where the app does not run. */
export async function plant(page, stored) {
  const body = '<link rel="icon" href="icon.svg">';
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body }), { times: 1 });
  await page.goto(new URL("blank", address).href);
  await page.evaluate(async (stored) => {
    const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    for (const name of ["localStorage", "sessionStorage"]) {
      window[name].clear();
      Object.assign(window[name], stored[name]);
    }
    for (const { name } of await indexedDB.databases()) await settled(indexedDB.deleteDatabase(name));
    for (const [name, stores] of Object.entries(stored.indexedDB)) {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => {
        for (const [name, records] of Object.entries(stores)) {
          const store = opening.result.createObjectStore(name);
          for (const [key, value] of records) store.put(value, key);
        }
      };
      (await settled(opening)).close();
    }
  }, stored);
}

/** The records of a store in IndexedDB, as pairs of key and value. */
export const records = (page, store, database = "kelpie.2.work") =>
  page.evaluate(
    async ([database, name]) => {
      const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const opened = await settled(indexedDB.open(database));
      const store = opened.transaction(name).objectStore(name);
      const [keys, values] = await Promise.all([settled(store.getAllKeys()), settled(store.getAll())]);
      opened.close();
      return keys.map((key, i) => [key, values[i]]);
    },
    [database, store],
  );

export const titles = async (page, kind) =>
  (await records(page, "heads")).flatMap(([, head]) => (head.kind === kind ? [head.title] : [])).sort();

/** What the browser stores for one collection without a history. */
export function storedCollection(name, texts) {
  const head = { key: "c", kind: "collection", revision: ":0", done: 0, changed: 0, title: name, size: texts.length };
  const start = { name, entries: texts.map((text, i) => ({ key: `e${i}`, text })) };
  return {
    indexedDB: { "kelpie.2.work": { heads: [["c", head]], starts: [["c", start]], steps: [], migrations: [] } },
  };
}

export async function openEntry(page, number) {
  await press(page, "Collection");
  await press(card(page, number), "Open");
  await sees(page, `You are editing no. ${number} `);
}
