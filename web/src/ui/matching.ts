/** Returns the items that pass one of the tests. Those that pass an earlier test come first. */
export function matching<Item>(items: Item[], tests: ((item: Item) => boolean)[]): Item[] {
  return [...new Set(tests.flatMap((test) => items.filter(test)))];
}
