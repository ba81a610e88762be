// Changes that wait for an answer of kelpie, and so are in no document yet.

let unfinished = 0;
let queue = Promise.resolve();
/** The document of each change in the queue. */
const queued: object[] = [];

/** Makes the browser ask before it leaves the page, until the work has ended. */
export function guarded<T>(work: Promise<T>): Promise<T> {
  unfinished++;
  return work.finally(() => unfinished--);
}

addEventListener("beforeunload", (event) => {
  if (unfinished > 0) event.preventDefault();
});

/** Makes a change when all earlier ones have been made. */
export function inTurn(doc: object, change: () => Promise<void> | void): Promise<void> {
  queued.push(doc);
  const made = queue.then(change).finally(() => queued.shift());
  queue = made.catch(() => {});
  return guarded(made);
}

export function isWaiting(doc: object): boolean {
  return queued.includes(doc);
}
