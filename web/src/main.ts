import { ask } from "./api";
import { Collection } from "./collection";
import { Composer } from "./compose";
import { find, messageOf, notify } from "./dom";
import { Player } from "./play";
import { recall, remember } from "./store";

const views = ["compose", "collection", "play"];

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(messageOf(event.reason));
});
find("notice-close").onclick = () => notify("");

const about = await ask("about", {});
const composer = new Composer(about.rules);
const collection = new Collection(composer, () => show("compose"));
const player = new Player(about.rules);
find("program").textContent = about.program;

function show(view: string): void {
  for (const name of views) {
    find(name).hidden = name !== view;
    find(`to-${name}`).ariaCurrent = name === view ? "page" : null;
  }
  remember("view", view, sessionStorage);
  if (view === "play") void player.begin();
}

/** Takes the problem from a link. The address then drops it, so that a reload does not undo later work. */
function followLink(): boolean {
  const text = new URLSearchParams(location.hash.slice(1)).get("problem");
  if (text === null) return false;
  history.replaceState(null, "", location.pathname);
  collection.edit(-1);
  composer.load(text);
  show("compose");
  return true;
}

for (const name of views) find(`to-${name}`).onclick = () => show(name);
addEventListener("hashchange", followLink);
show(recall("view", "compose", sessionStorage));
const linked = followLink();
if ((await collection.begin(about.given)) && !linked) show("collection");
