// The difference between two contents of a document. It is small however many entries a collection has.

/** A stretch of the list as it was, by its start and length, or an item that is new. */
type Piece = { from: number; count: number } | { item: unknown };

/** What becomes of each field that changes. A field with neither value nor pieces is removed. */
export type Patch = Record<string, { value?: unknown; pieces?: Piece[] }>;

type Fields = Record<string, unknown>;

/** Compares by identity, as a change leaves alone the objects that it does not touch. */
export function patchBetween(before: object, after: object): Patch {
  const patch: Patch = {};
  for (const field of Object.keys({ ...before, ...after })) {
    const [old, value] = [(before as Fields)[field], (after as Fields)[field]];
    if (old === value) continue;
    if (!Array.isArray(old) || !Array.isArray(value)) patch[field] = { value };
    else if (!isSame(old, value)) patch[field] = { pieces: piecesOf(old, value) };
  }
  return patch;
}

function isSame(a: unknown[], b: unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

function piecesOf(before: unknown[], after: unknown[]): Piece[] {
  const places = new Map(before.map((item, i) => [item, i]));
  const pieces: Piece[] = [];
  for (const item of after) {
    const last = pieces.at(-1);
    if (last && "from" in last && before[last.from + last.count] === item) last.count++;
    else if (places.has(item)) pieces.push({ from: places.get(item)!, count: 1 });
    else pieces.push({ item });
  }
  return pieces;
}

export function patched<Content extends object>(content: Content, patch: Patch): Content {
  const fields = { ...content } as Fields;
  for (const [field, { value, pieces }] of Object.entries(patch)) {
    if (pieces) fields[field] = joined(fields[field] as unknown[], pieces);
    else if (value === undefined) delete fields[field];
    else fields[field] = value;
  }
  return fields as Content;
}

/** It copies with concat, which is many times faster than flatMap, as a long history is replayed at each opening. */
function joined(before: unknown[], pieces: Piece[]): unknown[] {
  const parts = pieces.map((piece) =>
    "from" in piece ? before.slice(piece.from, piece.from + piece.count) : [piece.item],
  );
  return parts.length < 100 ? ([] as unknown[]).concat(...parts) : parts.flat();
}
