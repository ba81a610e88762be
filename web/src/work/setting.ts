import { signal, type Signal } from "@preact/signals";

// A browser that blocks site data throws at the mere mention of these two.
for (const name of ["localStorage", "sessionStorage"] as const) {
  try {
    window[name].getItem("");
  } catch {
    const forgetful = Object.create({ getItem: () => null, setItem: refuse, removeItem() {} }) as Storage;
    Object.defineProperty(window, name, { value: forgetful });
  }
}

function refuse(): never {
  throw new Error("The browser blocks site data.");
}

export function recall<T>(storage: Storage, key: string): T | undefined {
  try {
    return (JSON.parse(storage.getItem(key) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether the browser has taken the value. */
export function remember(storage: Storage, key: string, value: unknown): boolean {
  try {
    storage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A choice of the user that outlasts a reload, and has no history. The key carries the version of what it holds. */
export function setting<T>(name: string, otherwise: T, storage: Storage = localStorage): Signal<T> {
  const key = `kelpie.1.${name}`;
  const value = signal(recall<T>(storage, key) ?? otherwise);
  value.subscribe((now) => remember(storage, key, now));
  return value;
}
