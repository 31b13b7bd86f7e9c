// The documents in the browser's storage, each under a key of its own, so that tabs do not collide.
// A record has `format`, `id`, `changed`, `text`, and what text/draft.js and versions.js describe.
// It `replaces` the documents whose texts were in its place, the latest first.

import { BLANK } from "../text/draft.js";

const PREFIX = "spacy-coherence.";
const DOCUMENT = "document.";

// Those that the browser had no room for. They last as long as the page.
const unstored = new Map();

// A browser that forbids storage throws as soon as the area is named.
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key));
  } catch {
    return null;
  }
}

// Null removes the key. False where the browser has no room, or forbids it.
export function store(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const newRecord = (values) => ({ format: 1, id: newId(), changed: Date.now(), text: "", ...BLANK, ...values });
export const storageKey = (id) => PREFIX + DOCUMENT + id;
export const readRecord = (id) => unstored.get(id) ?? recall(DOCUMENT + id);
export const isVersion = (record) => record.discarded === "version";
export const isAllStored = () => !unstored.size;

// Earlier versions give way where there is no room, the oldest first.
export function writeRecord(record) {
  unstored.set(record.id, record);
  for (const [id, waiting] of unstored) {
    if (store(DOCUMENT + id, waiting)) unstored.delete(id);
  }
  const spare = unstored.size && allRecords().findLast(isVersion);
  if (spare) removeRecord(spare.id);
}

export function removeRecord(id) {
  unstored.delete(id);
  store(DOCUMENT + id, null);
  [...unstored.values()].forEach(writeRecord);
}

// The latest first.
export function allRecords() {
  const ids = new Set([...storedIds(), ...unstored.keys()]);
  return [...ids].map(readRecord).filter(Boolean).sort((a, b) => b.changed - a.changed);
}

function storedIds() {
  const start = storageKey("");
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : []));
  } catch {
    return [];
  }
}
