import type { StoredFile } from "./api";

export function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function bytesOf(file: StoredFile): Uint8Array<ArrayBuffer> {
  // Uint8Array.from is too slow for a large collection.
  const characters = atob(file.content);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

export function downloadFile(file: StoredFile): void {
  download(file.name, bytesOf(file));
}

export function storedFileOf(file: File): Promise<StoredFile> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: String(reader.result).replace(/^[^,]*,?/, "") });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}

/** Names a file after a collection, which may have the name of another file, and gives it the ending of `like`. */
export function fileName(collection: string, like: string): string {
  return collection.replace(/\.(olv|ya?ml|pgn|epd|inp|txt|pop)$/i, "") + like.slice(like.lastIndexOf("."));
}
