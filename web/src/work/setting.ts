import { signal, type Signal } from "@preact/signals";

/** A choice of the user that outlasts a reload, and has no history. The key carries the version of what it holds. */
export function setting<T>(name: string, otherwise: T, storage: Storage = localStorage): Signal<T> {
  const key = `kelpie.1.${name}`;
  const stored = storage.getItem(key);
  const value = signal(stored === null ? otherwise : (JSON.parse(stored) as T));
  value.subscribe((now) => storage.setItem(key, JSON.stringify(now)));
  return value;
}
