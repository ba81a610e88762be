// A simple model of documents and tabs. A history is a list of whole states, with the tab that made each.

export class Model {
  /** The stored problems and games, the last changed first. */
  stored = { problem: [], game: [{ kind: "game", states: [{ moves: [] }], done: 0 }] };
  tabs = [];

  constructor(name, texts) {
    this.collection = { states: [{ name, texts, undo: texts.map(() => []), redo: texts.map(() => []) }], done: 0 };
  }

  stateOf = (doc) => doc.states[doc.done];

  textIn(tab) {
    return tab.problem ? this.stateOf(tab.problem).text : this.stateOf(this.collection).texts[tab.entry];
  }

  /** Without a problem the tab opens an entry. */
  open(tab, problem, entry) {
    this.hold(tab, "problem", problem);
    tab.entry = entry;
  }

  hold(tab, kind, doc) {
    if (tab[kind] === doc) return;
    if (tab[kind]?.owner === tab) tab[kind].owner = undefined;
    tab[kind] = doc;
    if (doc) doc.owner ??= tab;
  }

  reload(tab) {
    for (const doc of [tab.problem, tab.game]) if (doc) doc.owner ??= tab;
  }

  openSample(tab, text) {
    this.open(tab, { kind: "problem", states: [{ text }], done: 0 });
  }

  /** A new tab opens what another has open, but has a sample to itself. */
  addTab(tab, like) {
    this.tabs.push(tab);
    this.hold(tab, "game", like.game);
    if (like.problem && !this.stored.problem.includes(like.problem)) this.openSample(tab, this.textIn(like));
    else this.open(tab, like.problem, like.entry);
  }

  closeTab(tab) {
    this.open(tab);
    this.hold(tab, "game");
    this.tabs = this.tabs.filter((other) => other !== tab);
  }

  /** Every tab has the collection open. */
  isOwn(tab, doc, step) {
    if (!step?.tab) return false;
    return step.tab === tab || !this.tabs.includes(step.tab) || (doc !== this.collection && step.tab[doc.kind] !== doc);
  }

  can(tab, way, doc) {
    if (doc) return this.isOwn(tab, doc, doc.states[way === "undo" ? doc.done : doc.done + 1]);
    return this.isOwn(tab, this.collection, this.stateOf(this.collection)[way][tab.entry].at(-1));
  }

  travel(tab, way, doc) {
    if (!this.can(tab, way, doc)) return;
    if (doc)
      return void ((doc === this.collection ? doc : this.changing(tab, doc.kind)).done += way === "undo" ? -1 : 1);
    const state = copyOf(this.stateOf(this.collection));
    state[way === "undo" ? "redo" : "undo"][tab.entry].push({ tab, text: state.texts[tab.entry] });
    state.texts[tab.entry] = state[way][tab.entry].pop().text;
    this.add(tab, this.collection, state);
  }

  edit(tab, text) {
    if (tab.problem) return this.add(tab, this.changing(tab, "problem"), { text });
    const state = copyOf(this.stateOf(this.collection));
    state.undo[tab.entry].push({ tab, text: state.texts[tab.entry] });
    state.redo[tab.entry] = [];
    state.texts[tab.entry] = text;
    this.add(tab, this.collection, state);
  }

  move(tab, move) {
    const moves = [...this.stateOf(tab.game).moves, move];
    this.add(tab, this.changing(tab, "game"), { moves });
  }

  rename(tab, name) {
    this.add(tab, this.collection, { ...this.stateOf(this.collection), name });
  }

  add(tab, doc, state) {
    doc.states = [...doc.states.slice(0, ++doc.done), { ...state, tab }];
  }

  /** The problem or game that a tab's change goes to, which is a copy if another tab was there first. */
  changing(tab, kind) {
    tab[kind].owner ??= tab;
    if (tab[kind].owner !== tab) tab[kind] = { ...tab[kind], owner: tab };
    this.stored[kind] = [tab[kind], ...this.stored[kind].filter((other) => other !== tab[kind])];
    return tab[kind];
  }
}

function copyOf({ name, texts, undo, redo }) {
  return { name, texts: [...texts], undo: undo.map((steps) => [...steps]), redo: redo.map((steps) => [...steps]) };
}
