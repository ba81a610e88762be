export function counted(count: number, one = "problem", many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** A collection that was opened from a file has that file's name. */
export function fileName(collection: string, like: string): string {
  return collection.replace(/\.(olv|ya?ml|pgn|epd|inp|txt|pop)$/i, "") + like.slice(like.lastIndexOf("."));
}
