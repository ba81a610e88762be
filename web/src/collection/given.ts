// The file that kelpie serve was given. It is read once; after that a new tab begins with the collection made of it.

import { effect, untracked } from "@preact/signals";
import { about } from "../about";
import type { StoredFile } from "../api";
import { bytesOf } from "../files";
import { openDocument, view } from "../work/session";
import { setting } from "../work/setting";
import { fingerprintOf } from "./fingerprint";
import { openFile } from "./opening";

const seenInThisTab = setting("givenFile", "", sessionStorage);
/** The ids of the collections, by the fingerprints of their files. */
const collections = setting<Record<string, string>>("givenCollections", {});

async function takeUp(given: StoredFile): Promise<void> {
  const fingerprint = fingerprintOf({ text: given.name + given.content });
  if (seenInThisTab.value === fingerprint) return;
  const onOpened = (id: string) => {
    seenInThisTab.value = fingerprint;
    collections.value = { ...collections.value, [fingerprint]: id };
  };
  const id = collections.value[fingerprint];
  if (id && (await isShown(id))) return onOpened(id);
  await openFile({ file: new File([bytesOf(given)], given.name), onOpened });
  seenInThisTab.value = fingerprint;
}

/** It is false if the collection has been deleted. */
async function isShown(id: string): Promise<boolean> {
  try {
    await openDocument("collection", id);
  } catch {
    return false;
  }
  view.value = "Collection";
  return true;
}

let isTakenUp = false;

effect(() => {
  const given = about.value.given;
  if (!given || isTakenUp) return;
  isTakenUp = true;
  void untracked(() => takeUp(given));
});
