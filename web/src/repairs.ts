// Sound versions of the problem, as diagrams in the order of economy.

import { ask, type Version } from "./api";
import { button, find, make, svg } from "./dom";
import { Job } from "./job";

export function offerRepairs(text: () => string, take: (text: string) => void): Job<Version> {
  const list = find("versions");
  const job: Job<Version> = new Job<Version>("repair", (news) => {
    for (const version of news.items ?? []) {
      const card = make("li", { className: "card" }, svg(version.board), make("p", {}, version.changes), button("Take this version", () => take(version.text)));
      list.insertBefore(card, list.children[version.place] ?? null);
    }
    job.say(news.over ? news.stage : `${news.stage}; ${news.found} found`);
  });
  find("repair").onclick = () => {
    list.replaceChildren();
    return job.start(() => ask("repair", { text: text(), line: find<HTMLInputElement>("intended").value }));
  };
  return job;
}
