import assert from "node:assert/strict";
import { review, visit } from "./harness.js";
import { allowTime, dialog, load, press, sees, tab, unit } from "./page.js";

const morphy =
  "Author Paul Morphy\nOrigin New York Clipper 1856\nPieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7\nStipulation #2\n";
const cooked = "Author Ann Onym\nPieces White Kb6 Rh1 Rg2 Black Ka8\nStipulation #1\nRemark Solution: 1.Rh8#\n";
const scheme = "Pieces White Rh1 Bh3 Black Rd8\nStipulation h#2\nRemark Solution: 1.Rd7 Be6 2.Re7 Rh8#\n";
const setting = "Pieces White Ka1 Rh1 Bh3 Black Ke8 Rd8\nStipulation h#2\n";
const endless = "InitialGameArray\nStipulation #20\n";

const tools = (page) => page.getByRole("region", { name: "Tools" });
const fact = (page, ...texts) => texts.reduce((all, hasText) => all.filter({ hasText }), page.locator(".facts > li"));
const finds = (page) => page.locator(".search-finds > li");
const find = (page, changes) => finds(page).filter({ has: page.getByText(changes, { exact: true }) });

async function open(page, text, panel) {
  await allowTime(page, "{themes,report}");
  await load(page, text);
  await tab(page, panel);
}

visit("themes and the table of phases", async (page) => {
  await open(page, morphy, "Themes");
  await sees(page, /Active sacrifice.*is captured in some variation.*a6/, ".themes > li");
  assert.deepEqual(await page.locator(".phases thead th").allTextContents(), ["Set play", "Key1.Ra6!"]);
  assert.deepEqual(await page.getByRole("row", { name: "bxa6" }).getByRole("cell").allTextContents(), ["", "b7#"]);
  await review(page, "themes");

  await load(page, endless);
  await page.locator(".themes").waitFor({ state: "detached" });
  await press(tools(page), "Stop");
  await sees(page, "Not all themes were looked for");
  await press(page, "Look for all themes");
  await tools(page).getByRole("button", { name: "Stop" }).waitFor();
});

visit("the verdict of each twin, misprints and the judge's report", async (page) => {
  await open(page, `${cooked}Twin Remove g2\n`, "Report");
  await sees(page, /a\) #1cooked.*Rg2-g8/, ".verdict-of-twin");
  await sees(page, /b\) #1sound/, ".verdict-of-twin");

  await load(page, `${morphy}Remark Solution: 1.Ra6! bxa6 2.b7#\n`);
  await sees(page, /^#2sound/, ".verdict-of-twin");
  await fact(page, "Legality", "a game of").waitFor();
  await load(page, `${morphy}Remark Solution: 1.Ra6! bxa6 2.b8#\n`);
  await sees(page, /^#2misprint/, ".verdict-of-twin");
  await sees(page, "b8", ".marked mark");
  await review(page, "report");

  await load(page, "Pieces White Kb6 Rh1 Pa2 Black Ka8\nStipulation #1\nCondition Circe\n");
  await fact(page, "Circe", "not needed").waitFor();
  await fact(page, "White pawn a2", "not needed").waitFor();

  await load(page, endless);
  await page.locator(".verdict-of-twin").waitFor({ state: "detached" });
  await press(tools(page), "Stop");
  await sees(page, "The test was stopped before");
  assert.doesNotMatch(await tools(page).textContent(), /interrupt|tasks|partial/);
  await tools(page).getByRole("button", { name: "Test to the end" }).waitFor();
});

visit("each example of the gallery is sound", async (page) => {
  await allowTime(page, "report");
  await tab(page, "Report");
  const examples = dialog(page).locator("li");
  for (let i = 0, count = 1; i < count; i++) {
    await press(page, "New");
    await sees(page, "Drag men onto the board");
    await press(page, "Examples");
    await examples.first().waitFor();
    count = await examples.count();
    await examples.nth(i).getByRole("button").click();
    await sees(page, "The answers follow");
    const answers = await page.locator(".verdict-of-twin .badge").allTextContents();
    assert.deepEqual([...new Set(answers)], ["sound"], `example ${i + 1}`);
  }
});

visit("a study says what its result rests on", async (page) => {
  await open(page, "FEN 6k1/6P1/8/5K2/8/8/8/8 w\nStipulation +\n", "Report");
  await sees(page, "The win is proved.");
  await fact(page, "kelpie's own tables").getByText("used", { exact: true }).waitFor();
  await review(page, "study");
});

visit("legality, rights, dead positions and last moves", async (page) => {
  await open(page, "FEN r3k3/p1p5/Q3K3/8/8/8/8/8 w\nStipulation #2\nTwin Add Black Pd7 Add Black Pf7\n", "Retro");
  await fact(page, "and Black may castle long", "impossible", "Black has no last move").waitFor();
  await fact(page, "With White to move", "alive").waitFor();
  const lastMoves = page.getByRole("group", { name: "Last moves of White" });
  await press(lastMoves, "Qa1-a6");
  await unit(page, "a1").waitFor();
  await sees(page, "Before Qa1-a6");
  await page.keyboard.press("ArrowRight");
  await sees(page, "Before Qa1*Pa6");

  await press(fact(page, "With White to move", "legal").first(), "Show a game");
  await unit(page, "h2").waitFor();
  await page.keyboard.press("ArrowRight");
  await sees(page, "After 1.");
  await review(page, "retro");
  await page.keyboard.press("End");
  await unit(page, "a6").waitFor();
  await unit(page, "h2").waitFor({ state: "detached" });
  await page.keyboard.press("Home");
  await unit(page, "h2").waitFor();

  await tools(page).getByLabel("Twin").selectOption("b)");
  await unit(page, "h2").waitFor({ state: "detached" });
  await fact(page, "With White to move", "illegal", "check").waitFor();
  await sees(page, "Black has no last move. With White to move, the diagram is illegal");

  await load(page, "Pieces White Kc6 Black Ka8\n");
  await fact(page, "dead", "the material is not enough").first().waitFor();
  await sees(page, "Black has no last move.");

  await load(page, "Pieces White Kc1 Gh2 Black Ka1 Pa2\nStipulation #1\n");
  await fact(page, "not judged").first().waitFor();
  await sees(page, "open", ".open-move");
});

visit("a repair is taken as one step, and is withdrawn when the problem changes", async (page) => {
  await open(page, cooked, "Search");
  await sees(page, "1.Rh8#", ".search-choices");
  await press(page, "Find repairs");
  await sees(page, "single changes were tried");
  await find(page, "-wRg2").locator('[data-mark="g2"]').waitFor();
  await review(page, "repairs");
  await press(find(page, "-wRg2"), "Use this");
  await unit(page, "g2").waitFor({ state: "detached" });
  await page.locator(".search-finds").waitFor({ state: "detached" });
  await press(page, "Undo");
  await unit(page, "g2").waitFor();
  await find(page, "-wRg2").waitFor();

  await load(page, cooked.replace("Rh8#", "Rg8#"));
  await sees(page, "1.Rg8#", ".search-choices");
  assert.equal(await finds(page).count(), 0);

  await load(page, morphy);
  await sees(page, "A repair needs the intended solution.");
});

visit("settings, twins and conditions", async (page) => {
  await open(page, scheme, "Search");
  await page.getByRole("radio", { name: "Settings" }).check();
  await page.getByLabel("Most units to add").selectOption("None");
  await press(page, "Find settings");
  await sees(page, "31 sound of 3660 settings");
  await press(page, "Show more (19 left)");
  await finds(page).nth(30).waitFor();
  await press(find(page, "+wKa1, +bKe8"), "Open as new");
  await unit(page, "e8").waitFor();

  await page.getByLabel("Most units to add").selectOption("Up to 1");
  await press(tools(page), "White bishop");
  await press(tools(page), "White king a1");
  await page.getByRole("group", { name: "Must show" }).getByRole("combobox").selectOption("Model mate");
  await press(page, "Find settings");
  await sees(page, "sound of", ".status");
  await review(page, "settings");

  await load(page, setting);
  await page.getByRole("radio", { name: "Twins" }).check();
  await page.getByRole("group", { name: "Must show" }).getByRole("combobox").selectOption("Chameleon echo");
  await press(page, "Find twins");
  await find(page, "wBh3→h2").locator('[data-unit="h2"]').waitFor();
  await sees(page, "twinnings were tried");
  await press(find(page, "wBh3→h2"), "Use this");
  await tab(page, "Report");
  await sees(page, /b\) h#2sound/, ".verdict-of-twin");

  await open(page, setting, "Search");
  await page.getByRole("radio", { name: "Conditions" }).check();
  for (const name of ["Circe", "ActuatedRevolvingBoard"]) {
    await tools(page).getByLabel("Add a condition").fill(name);
    await page.keyboard.press("Enter");
    await tools(page)
      .getByRole("button", { name: new RegExp(`^Remove ${name.slice(0, 5)}`) })
      .waitFor();
  }
  await press(page, "Find conditions");
  await sees(page, "all 2 conditions were tried");
  await sees(page, "2.Rd2 Ra8#", ".search-finds > li");
  await sees(page, /leave the solution unchanged \(1\)Circe/, ".search-list");
  await review(page, "conditions");
});

visit("a search can be stopped, and a change to the problem stops it", async (page) => {
  await open(page, setting, "Search");
  await page.getByRole("radio", { name: "Twins" }).check();
  await page.getByLabel("Also try two at once").check();
  await press(page, "Find twins");
  await finds(page).first().waitFor();
  await press(tools(page), "Stop");
  await sees(page, "the search was stopped after");
  await press(page, "Find twins");
  await sees(page, "found so far");
  await finds(page).first().waitFor();
  await press(finds(page).first(), "Use this");
  await page.locator(".search-finds").waitFor({ state: "detached" });
  await press(page, "Undo");
  await sees(page, "the search was stopped after");
});
