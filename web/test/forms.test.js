import assert from "node:assert/strict";
import { review, visit } from "./harness.js";
import { append, becomes, dialog, hasText, hold, load, press, sees, stopClock, tab, undo } from "./page.js";

const position = "Pieces White Ke1 Rh1 Pe5 Black Ke8 Ra8 Pd5\n";

const field = (page, name) => page.getByLabel(name, { exact: true }).last();
const unfold = (page, name) => page.locator(".form summary", { hasText: new RegExp(`^${name}`) }).click();
const inDialog = (page, name) => press(dialog(page).last(), name);

async function choose(page, name, label) {
  await field(page, name).focus();
  await field(page, name).selectOption({ label });
}

const shows = (page, name, value) => becomes(() => field(page, name).inputValue(), value);

async function open(page, text, sign) {
  await load(page, text);
  await shows(page, "Sign of the stipulation", sign);
}

/** Waits until the text has just these lines, and goes back to the form. */
async function reads(page, text) {
  await tab(page, "Text");
  await hasText(page, text);
  await tab(page, "Form");
}

visit("a stipulation is chosen in words, and its sign follows", async (page) => {
  await open(page, "Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7\n", "");
  await sees(page, "no stipulation", ".form");
  await choose(page, "Kind of play", "Direct");
  await shows(page, "Sign of the stipulation", "#2");
  await sees(page, "Ra6");

  await choose(page, "Kind of play", "Help");
  await choose(page, "Aim", "stalemate");
  await field(page, "Moves").fill("1.5");
  await shows(page, "Sign of the stipulation", "h=1.5");
  await field(page, "Sign of the stipulation").fill("ser-s#3");
  await shows(page, "Kind of play", "ser-s#");
  await shows(page, "Moves", "3");

  await field(page, "Sign of the stipulation").fill("#1 Condition Circe");
  await sees(page, "Not taken over", ".form");
  await choose(page, "Kind of play", "Study: White draws");
  await shows(page, "Sign of the stipulation", "=");
  await reads(page, "Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7\nStipulation =\n");
});

visit("conditions are found by name, and get their variants by controls", async (page) => {
  const german = "Steine Weiss Ka1 Tb2 Schwarz Kh8\nForderung #1\n";
  await open(page, german, "#1");
  const search = field(page, "Add a condition");
  await search.fill("circe");
  const first = page.getByRole("listbox", { name: "Conditions" }).getByRole("option").first();
  assert.equal(await first.locator("b").textContent(), "Circe");
  assert.ok((await first.textContent()).length < 120);
  await review(page, "search for a condition");
  await search.press("Enter");

  await press(page, "Circe");
  await choose(page, "Kings", "Rex Inclusive");
  await field(page, "April").check();
  await inDialog(page, "Apply");
  await sees(page, "April needs a list of piece letters", "dialog");
  await choose(page, "April: add a piece", "rook");
  await inDialog(page, "Add piece");
  await review(page, "variants of a condition");
  await inDialog(page, "Apply");
  await sees(page, "Circe Rex Inclusive April R", ".rules-chip");

  await search.fill("Loch");
  await search.press("Enter");
  await field(page, "Hole: squares").fill("d4 e5");
  await inDialog(page, "Add");
  await sees(page, "Hole d4 e5", ".rules-chip");
  await reads(page, `${german}Bedingung Circe RexInklusive April T\nBedingung Loch d4 e5\n`);
  await press(page, "Remove Circe Rex Inclusive April R");
  await reads(page, `${german}Bedingung Loch d4 e5\n`);
});

visit("options and rights keep what the form does not understand", async (page) => {
  await open(page, `${position}stip #1 opti vari try\nRemark mine\n`, "#1");
  await unfold(page, "Options");
  await field(page, "Tries").uncheck();
  await field(page, "Set play").check();
  await field(page, "White may castle short").uncheck();
  await choose(page, "En passant", "after d7–d5");
  await choose(page, "Another option", "Stop after so many seconds");
  await press(page, "Add");
  await field(page, "Stop after so many seconds").fill("9");
  await review(page, "options");
  await reads(page, `${position}stip #1 opti vari SetPlay NoCastling h1 EnPassant d7d6d5 MaxTime 9\nRemark mine\n`);

  await open(page, `${position}Nonsense here\nStipulation #2\n`, "#2");
  await sees(page, "The text has a fault in line 2", ".form");
  await field(page, "Duplex").check();
  await reads(page, `${position}Nonsense here\nStipulation #2\nOption Duplex\n`);
});

visit("twins are made, changed, reordered and removed", async (page) => {
  await open(page, `${position}Stipulation #1\n`, "#1");
  await unfold(page, "Twins");
  await press(page, "Add a twin");
  await field(page, "From square").fill("h1");
  await field(page, "To square").fill("h9");
  await inDialog(page, "Add");
  await sees(page, "is not a square", "dialog");
  await field(page, "To square").fill("h2");
  await field(page, "To square").press("Enter");
  await sees(page, "b) wRh1→h2", ".form-twins");

  await press(page, "Add a twin");
  await choose(page, "Kind of change", "Add a unit");
  await choose(page, "Piece", "grasshopper");
  await field(page, "On square").fill("a1");
  await inDialog(page, "Another change");
  await choose(page, "Kind of change", "Another stipulation");
  await dialog(page).getByLabel("Kind of play").selectOption({ label: "Help" });
  await shows(page, "Sign of the stipulation", "h#1");
  await inDialog(page, "Another change");
  await choose(page, "Kind of change", "Other conditions");
  await field(page, "Add a condition").fill("madrasi");
  await field(page, "Add a condition").press("Enter");
  await field(page, "Continue from the twin before").check();
  await review(page, "a twin");
  await inDialog(page, "Add");
  await press(page, "Edit +c) +wGa1, h#1, Madrasi");
  await field(page, "Continue from the twin before").uncheck();
  await inDialog(page, "Apply");
  await press(page, "Move up c) +wGa1, h#1, Madrasi");
  await sees(page, "c) wRh1→h2", ".form-twins");
  await page.getByLabel("Zero position").check();
  await sees(page, "b) wRh1→h2", ".form-twins");
  await press(page, "Remove a) +wGa1, h#1, Madrasi");
  await reads(page, `${position}Stipulation #1\nzeroposition move h1 h2\n`);
});

visit("credits are labelled fields, and typing outlasts late answers", async (page) => {
  const carried = 'Remark Field source: {"date":{"year":1999},"name":"Club Paper"}\nRemark Field ash: "1f"\n';
  await open(page, `Origin Club Paper, 1999\n${carried}${position}Stipulation #1\n`, "#1");
  await unfold(page, "Credits");
  await shows(page, "Source", "Club Paper");
  await shows(page, "Date", "1999");
  await shows(page, "Ash", "1f");
  assert.doesNotMatch(await page.locator(".form").textContent(), /Remark|Field/);

  const release = await hold(page, "fill");
  await field(page, "Authors").pressSequentially("A. Poser \nEndProblem");
  await page.keyboard.press("Control+Home");
  release();
  await sees(page, "EndProblem", ".diagram");
  await page.keyboard.type("Dr ");
  await sees(page, "Dr A. Poser", ".diagram");
  await shows(page, "Authors", "Dr A. Poser \nEndProblem");
  await review(page, "credits");

  await unfold(page, "Intention");
  await field(page, "Number of solutions").fill("2");
  await field(page, "Intended solution").fill("1.Rh8+\n1.0-0");
  await unfold(page, "Intention");
  await sees(page, "Solutions: 2 · 1.Rh8+ 1.0-0", ".form summary");
  await sees(page, "Dr A. Poser, EndProblem · Club Paper · 1999", ".form summary");
});

visit("what is typed in a field is one step, which Undo takes out of the field", async (page) => {
  await open(page, `${position}Stipulation #1\n`, "#1");
  await unfold(page, "Credits");
  await stopClock(page);
  await field(page, "Authors").pressSequentially("Loyd");
  await sees(page, "Loyd", ".diagram");
  await undo(page);
  await shows(page, "Authors", "");
  await reads(page, `${position}Stipulation #1\n`);

  await tab(page, "Text");
  await append(page, "Title Typed");
  await tab(page, "Form");
  await shows(page, "Title or dedication", "Typed");
});
