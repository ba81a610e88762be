import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { address, directory, review, serve, visit } from "./harness.js";
import { becomes, button, card, dialog, drag, hold, load, press, sees, unit } from "./page.js";

const entry = (author, white, black, rest) =>
  `---\nauthors: ['${author}']\nalgebraic: {white: [${white}], black: [${black}]}\n${rest}\n`;
const mate = (author, rest = "") => entry(author, "Kb6, Rh1", "Ka8", `stipulation: '#1'\n${rest}`);
const morphy = (solution) =>
  entry(
    "Morphy, Paul",
    "Kc8, Ra1, Pb6",
    "Ka8, Bb8, Pa7, Pb7",
    `source: {name: New York Clipper, date: {year: 1856}}\nstipulation: '#2'\nsolution: ${solution}\nid: 7`,
  );
const cooked = entry("Sketch", "Kb6, Rh1, Rg2", "Ka8", "stipulation: '#1'\nsolution: 1.Rh8#");
const broken = "algebraic: {white: [Kb6, Rh1], black: [Ka8]\nstipulation: '#1'\n";

const total = (page, text) => page.locator(".totals").getByRole("button", { name: text, exact: true });
const search = (page, text) => page.getByRole("searchbox", { name: "Search" }).fill(text);

async function choose(page, name, content) {
  await press(page, "Collection");
  await page
    .locator(".collection input[type=file]")
    .setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
}

async function open(page, name, content) {
  await choose(page, name, content);
  await sees(page, name, ".collection:has(.totals) h2");
}

/** Waits until the cards have just these headings. */
const lists = (page, ...headings) => becomes(() => page.locator(".entry h3").allInnerTexts(), headings);
const totalsAre = (page, ...totals) => becomes(() => page.locator(".totals button").allTextContents(), totals);

async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), dialog(page).getByText(button).last().click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

async function save(page, format) {
  await press(page, "Save as");
  await dialog(page).getByRole("radio", { name: format }).check();
  return downloaded(page, /^Save \d/);
}

visit("test a collection, edit an entry, and export it", async (page) => {
  const twins = mate("Twins", "twins: {b: Move b6 b5}");
  await open(page, "column.olv", morphy("1.Ra6! bxa6 2.b7#") + cooked + morphy("1.Ra6! bxa6 2.b8#") + twins);
  await press(card(page, 2), "Test");
  await sees(card(page, 2), "also 1.Rg2-g8#", ".entry-verdicts");
  await press(page, "Go on with 3 left");
  await total(page, "1 unsolvable").waitFor();
  assert.ok(await button(page, "Undo").isDisabled());
  await page.reload();
  await sees(card(page, 4), /a\) sound.*b\) unsolvable/, ".entry-verdicts");
  await totalsAre(page, "1 sound", "1 misprint", "1 cooked", "1 unsolvable");
  await sees(card(page, 1), "New York Clipper, 1856", ".credits");
  assert.doesNotMatch(await page.locator("main").innerText(), /Remark|Field/);
  await review(page, "collection");

  await total(page, "1 misprint").click();
  await lists(page, "3. Paul Morphy");
  await press(card(page, 3), "Details");
  assert.equal(await dialog(page).locator("mark").innerText(), "b8#");
  assert.equal(await dialog(page).locator("ins").innerText(), "b7#");
  await review(page, "collection details");
  await page.keyboard.press("Escape");

  await press(page, "Export PDF");
  await sees(page, "under 0 of 1 problem.", "dialog");
  await dialog(page).getByRole("radio", { name: "All" }).check();
  await sees(page, "under 1 of 4 problems.", "dialog");
  await review(page, "collection column");
  const pdf = await downloaded(page, "Export");
  assert.deepEqual([pdf.name, pdf.text.slice(0, 4)], ["column.pdf", "%PDF"]);
  await total(page, "1 misprint").click();

  await press(card(page, 2), "Open");
  await drag(page, "g2", "b2");
  await unit(page, "b2").waitFor();
  await press(page, "Collection");
  await sees(card(page, 2), "untested", ".entry-verdicts");
  await press(card(page, 2), "Open");
  await unit(page, "b2").waitFor();
  await press(page, "Collection");
  await search(page, "sketch");
  await lists(page, "2. Sketch");
  assert.match((await save(page, "Olive")).text, /Morphy, Paul[^]*year: 1856[^]*Rb2/);
  await press(page, "Undo");
  await sees(card(page, 2), "cooked", ".entry-verdicts");

  assert.match((await save(page, "Popeye")).text, /^BeginProblem[^]*NextProblem/);
  for (const format of ["PGN", "EPD"]) {
    assert.equal((await save(page, format)).name, `column.${format.toLowerCase()}`);
    await sees(page, /problem 4: \w+ has no place for twins/, "dialog");
    await page.keyboard.press("Escape");
  }
});

visit("stop a test, and go on with it after a reload", async (page) => {
  const quick = "Pieces White Kb6 Rh1 Black Ka8\nStipulation #1\n";
  await open(page, "long.inp", `${quick}NextProblem\nInitialGameArray\nStipulation #20\n`);
  await page.getByLabel("Time for each").selectOption("1 hour");
  await press(page, "Test all");
  await total(page, "1 sound").waitFor();
  await press(page, "Stop");
  await page.locator("button:enabled", { hasText: "Go on with 1 left" }).waitFor();
  await page.reload();
  await page.getByLabel("Time for each").selectOption("1 second");
  const release = await hold(page, "check");
  await press(page, "Go on with 1 left");
  await sees(page, "0 of 1 done");
  release();
  await page.locator("button:enabled", { hasText: "Go on with 1 left" }).waitFor();
  await totalsAre(page, "1 sound", "1 not finished");
});

visit("search, jump, reorder, duplicate and remove", async (page) => {
  const others = Array.from({ length: 50 }, (_, i) => mate(`Other ${i + 4}`)).join("");
  const first = mate("Łukasz Dvořák", "keywords: [Back rank]") + mate("Anna", "options: [Madrasi]");
  await open(page, "many.olv", first + morphy("1.Ra6") + others);
  assert.equal(await page.locator(".entry").count(), 24);
  await press(page, "Last");
  await sees(page, "Problems 49–53 of 53", ".pager");
  for (const [words, heading] of [
    ["dvorak LUKASZ", "1. Łukasz Dvořák"],
    ["madrasi", "2. Anna"],
    ["#2", "3. Paul Morphy"],
    ["back untested", "1. Łukasz Dvořák"],
    ["clipper", "3. Paul Morphy"],
  ]) {
    await search(page, words);
    await lists(page, heading);
  }
  await page.getByLabel("Go to no.").fill("50");
  await page.keyboard.press("Enter");
  await sees(page, "50. Other 50", ".entry:focus");
  await page.keyboard.press("Alt+ArrowUp");
  await sees(page, "49. Other 50", ".entry:focus");
  await page.keyboard.press("Alt+ArrowUp");
  await sees(page, "48. Other 50", ".entry:focus");
  await press(card(page, 48), "Details");
  await page.getByLabel("Move to no.").fill("1");
  await page.keyboard.press("Enter");
  await sees(page, "1. Other 50", ".entry:focus");

  await search(page, "other");
  await press(page, "Select all");
  await press(page, "Remove");
  await search(page, "");
  await lists(page, "1. Łukasz Dvořák", "2. Anna", "3. Paul Morphy");
  await card(page, 3).locator("h3").dragTo(card(page, 1).locator("h3"));
  await page.getByLabel("Select no. 3").check();
  await press(page, "Duplicate");
  await lists(page, "1. Paul Morphy", "2. Łukasz Dvořák", "3. Anna", "4. Anna");
  for (let i = 0; i < 3; i++) await press(page, "Undo");
  await sees(page, "53 problems");
});

visit("awkward files", async (page) => {
  await open(page, "first.olv", mate("Anna") + `---\n${broken}`);
  await sees(page, "kelpie cannot test 1 entry", ".file-news");
  for (const [name, content, cause] of [
    ["photo.png", Buffer.from("89504e470d0a1a0a00", "hex"), "it is a picture"],
    ["letter.txt", "Dear Anna,\nthank you for the problem.\n", "kelpie finds no position"],
    ["nothing.olv", "", "it is empty"],
    ["column.pdf", "%PDF-1.4\n", "it is a PDF"],
  ]) {
    await choose(page, name, content);
    await sees(page, `${name} was not opened: ${cause}`, "[role=alert]");
    await lists(page, "1. Anna", "2.");
  }
  assert.ok((await save(page, "Olive")).text.endsWith(`---\n${broken}`));
  await page.keyboard.press("Escape");
  await press(card(page, 2), "Open");
  await dialog(page).getByRole("textbox").fill(broken.replace("]\n", "]}\n"));
  await review(page, "an unread entry");
  await press(page, "Read it again");
  await card(page, 2).getByLabel("Diagram of no. 2").waitFor();
  await page.keyboard.press("Escape");

  await choose(page, "czech.olv", Buffer.from(mate("Dvo\xf8\xe1k"), "latin1"));
  await dialog(page).getByRole("radio", { name: "Dvořák Central European", exact: true }).check();
  await review(page, "an alphabet");
  await press(dialog(page), "Open");
  await lists(page, "1. Dvořák");

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['[White "Bare"]\n[FEN "k7/8/1K6/8/8/8/8/7R w - - 0 1"]\n\n*\n'], "bare.pgn"));
    return transfer;
  });
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await page.getByLabel("Stipulation for 1 entry that has none").fill("#1");
  await review(page, "no stipulation");
  await press(page, "Open the file again with it");
  await sees(page, "#1", ".corners");

  await press(page, "My collections");
  await dialog(page).getByText("first.olv").click();
  await lists(page, "1. Anna", "2.");
});

visit("add a text of two problems, and work in two tabs", async (page) => {
  const text = (author) => `Author ${author}\nPieces White Kb6 Rh1 Black Ka8\nStipulation #1\n`;
  const markup = '<img src=x onerror="alert(1)"> Østmoe';
  await press(page, "Collection");
  await press(page, "New collection");
  await press(page, "Rename");
  await page.getByLabel("Name", { exact: true }).fill("Originals");
  await page.keyboard.press("Enter");
  await load(page, `${text("One")}NextProblem\n${text(markup)}`);
  await press(page, "Add to collection");
  await sees(page, "nos. 1 to 2 of Originals", "#notice");

  const other = await page.context().newPage();
  await other.goto(address);
  await load(other, text("Three"));
  await press(other, "Add to collection");
  await sees(other, "no. 3 of Originals", "#notice");
  await press(page, "Collection");
  await card(page, 3).waitFor();
  await page.getByLabel("Select no. 1").check();
  await press(page, "Remove");
  await press(page, "Test all");
  await press(other, "Collection");
  for (const tab of [other, page]) {
    await total(tab, "2 sound").waitFor();
    await tab.reload();
    await lists(tab, `1. ${markup}`, "2. Three");
  }
  assert.equal(await page.locator("img").count(), 0);
});

visit("the file that serve was given is opened once", async (page) => {
  const path = join(directory, "given.olv");
  writeFileSync(path, mate("Given"));
  const [server, given] = await serve(0, path);
  try {
    await page.goto(given);
    await press(card(page, 1), "Test");
    await total(page, "1 sound").waitFor();
    await page.reload();
    await total(page, "1 sound").waitFor();
    const other = await page.context().newPage();
    await other.goto(given);
    await total(other, "1 sound").waitFor();
    await press(other, "My collections");
    await sees(other, "given.olv", "dialog");
    assert.equal(await dialog(other).getByRole("listitem").count(), 1);
  } finally {
    server.kill();
  }
});
