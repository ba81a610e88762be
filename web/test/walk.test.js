// A random walk through real tabs, which must show and store what a simple model does.
// KELPIE_WALK_SEED and KELPIE_WALK_LENGTH choose another walk.

import { address, visit } from "./harness.js";
import { becomes, button, dialog, editor, hasText, load, press, settled, square, tab as chooseTab } from "./page.js";
import { newTab, openEntry, plant, records, rename, storedCollection, turnTo } from "./storage.js";
import { Model } from "./walk-model.js";

const seed = Number(process.env.KELPIE_WALK_SEED ?? 1);
const length = Number(process.env.KELPIE_WALK_LENGTH ?? 60);

let state = seed;
function below(limit) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * limit);
}

let titles = 0;
const freshText = () => `Title No. ${++titles}\nPieces White Ke6 Rh1 Black Ke8\nStipulation #1\n`;
const entries = [freshText(), freshText(), freshText()];
const model = new Model("Walk", entries);
let tab;

async function travel(way, doc) {
  await becomes(() => button(tab.page, way === "undo" ? "Undo" : "Redo").isEnabled(), model.can(tab, way, doc));
  await tab.page.keyboard.press(way === "undo" ? "Control+z" : "Control+Shift+z");
  model.travel(tab, way, doc);
}

async function inCollection(work) {
  await press(tab.page, "Collection");
  await work();
  await press(tab.page, "Compose");
}

async function inPlay(work) {
  await press(tab.page, "Play");
  await hasScore();
  await work();
  await hasScore();
  await press(tab.page, "Compose");
}

async function hasScore() {
  const shown = async () => (await tab.page.locator(".game-score button").allTextContents()).map((m) => m.slice(-2));
  await becomes(
    shown,
    model.stateOf(tab.game).moves.map((move) => move.slice(-2)),
  );
  await settled(tab.page);
}

/** Moves a pawn that has not moved yet. */
async function move() {
  const { moves } = model.stateOf(tab.game);
  const [from, to] = moves.length % 2 === 0 ? "23" : "76";
  const files = [..."abcdefgh"].filter((file) => !moves.includes(file + from + file + to));
  if (files.length === 0) return;
  const file = files[below(files.length)];
  for (const rank of [from, to]) await square(tab.page, file + rank).click();
  model.move(tab, file + from + file + to);
}

/** Opens one of the last changed documents of a kind from their list, and returns its model. */
async function choose(kind) {
  await isStored();
  const place = below(Math.min(model.stored[kind].length, 5));
  await press(tab.page, `My ${kind}s`);
  await dialog(tab.page).locator(".opener").nth(place).click();
  await dialog(tab.page).waitFor({ state: "detached" });
  return model.stored[kind][place];
}

async function changeTo(other) {
  tab = other;
  await turnTo(tab.page);
}

const actions = {
  async edit() {
    const text = freshText();
    await editor(tab.page).press("Control+a");
    await tab.page.keyboard.insertText(text);
    model.edit(tab, text);
  },
  undo: () => travel("undo", tab.problem),
  redo: () => travel("redo", tab.problem),
  async reload() {
    await tab.page.reload();
    model.reload(tab);
  },
  async followLink() {
    model.openSample(tab, freshText());
    await load(tab.page, model.textIn(tab));
  },
  async openProblem() {
    if (model.stored.problem.length > 0) model.open(tab, await choose("problem"));
  },
  move: () => inPlay(move),
  undoInGame: () => inPlay(() => travel("undo", tab.game)),
  redoInGame: () => inPlay(() => travel("redo", tab.game)),
  openGame: () => inPlay(async () => model.hold(tab, "game", await choose("game"))),
  async openEntry() {
    model.open(tab, undefined, below(entries.length));
    await openEntry(tab.page, tab.entry + 1);
  },
  async rename() {
    const name = `Walk ${++titles}`;
    await inCollection(() => rename(tab.page, name));
    model.rename(tab, name);
  },
  undoInCollection: () => inCollection(() => travel("undo", model.collection)),
  redoInCollection: () => inCollection(() => travel("redo", model.collection)),
  async changeTab() {
    await isStored();
    const others = model.tabs.filter((other) => other !== tab);
    if (others.length > 0) await changeTo(others[below(others.length)]);
  },
  async openOrCloseTab() {
    if (model.tabs.length < 3) {
      await actions.reload(); // makes it the last tab in use
      await editor(tab.page).waitFor();
      await isStored();
      model.addTab({ page: await newTab(tab.page.context()) }, tab);
      return changeTo(model.tabs.at(-1));
    }
    await isStored();
    const closed = model.tabs[1 + below(2)];
    model.closeTab(closed);
    await closed.page.close();
    tab = model.tabs[0];
    await isStored();
    await changeTo(tab);
  },
};
const weights = { edit: 6, undo: 4, redo: 2, reload: 2, changeTab: 3, openProblem: 2, move: 4, undoInGame: 2 };
const choices = Object.keys(actions).flatMap((name) => Array(weights[name] ?? 1).fill(name));

/** Every document is stored with every step, and the tabs hold the locks that the model has. */
async function isStored() {
  const modelled = (doc, describe) => ({ done: doc.done, states: doc.states.slice(1).map(describe) });
  const collection = modelled(model.collection, (state, i) =>
    state.name === model.collection.states[i].name
      ? state.texts.find((text, place) => text !== model.collection.states[i].texts[place])
      : state.name,
  );
  const problem = model.stored.problem.map((doc) => modelled(doc, (state) => state.text));
  const game = model.stored.game.map((doc) => modelled(doc, (state) => state.moves.at(-1)));
  await becomes(storedHistories, { collection: [collection], problem, game });
  const owners = model.tabs.flatMap((tab) => [tab.problem, tab.game].filter((doc) => doc?.owner === tab)).length;
  const open = 2 * model.tabs.length + model.tabs.filter((tab) => tab.problem).length;
  await becomes(heldLocks, { owners, open });
}

async function storedHistories() {
  const [heads, steps] = [await records(tab.page, "heads"), await records(tab.page, "steps")];
  const added = (list) => list?.pieces.find((piece) => piece.item).item;
  const describe = ({ text, name, entries, moves }) => (text ?? name)?.value ?? added(moves) ?? added(entries).text;
  const histories = { collection: [], problem: [], game: [] };
  for (const [key, head] of heads.toSorted(([, a], [, b]) => b.changed - a.changed)) {
    const states = steps.filter(([[owner]]) => owner === key).map(([, step]) => describe(step.forward));
    histories[head.kind].push({ done: head.done, states });
  }
  return histories;
}

const heldLocks = () =>
  tab.page.evaluate(async () => {
    const { held } = await navigator.locks.query();
    const count = (start) => held.filter((lock) => lock.name.startsWith(start)).length;
    return { owners: count("kelpie owns"), open: count("kelpie open") };
  });

visit(`a random walk with seed ${seed} loses no document and no step`, async (page) => {
  // With a clock that leaps, each edit is a step of its own.
  await page.context().addInitScript(() => {
    let now = 0;
    performance.now = () => (now += 10_000);
  });
  const planted = storedCollection("Walk", entries);
  const { heads, starts } = planted.indexedDB["kelpie.2.work"];
  heads.push(["g", { key: "g", kind: "game", revision: ":0", done: 0, changed: 0, title: "chess", size: 0 }]);
  starts.push(["g", { game: "chess", fen: "", options: [], condition: "", pieces: [], moves: [], opponent: "none" }]);
  await plant(page, planted);
  await page.goto(address);
  await chooseTab(page, "Text");
  model.tabs.push((tab = { page }));
  model.hold(tab, "game", model.stored.game[0]);
  await actions.followLink();
  const walked = [];
  try {
    while (walked.length < length) {
      await hasText(tab.page, model.textIn(tab));
      walked.push(choices[below(choices.length)]);
      await actions[walked.at(-1)]();
    }
    await isStored();
  } catch (cause) {
    throw new Error(`The walk went wrong at step ${walked.length}, after ${walked.slice(-15).join(", ")}.`, { cause });
  }
});
