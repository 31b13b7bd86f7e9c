// The bytes of the files that were opened, which Save puts the edits into.
// They are too large for the storage of the texts, and go into IndexedDB.

// Also for a document that Undo brings back, and where the browser has no room.
const inMemory = new Map();

let database;

async function inStore(mode, ask) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("spacy-coherence", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("originals");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction("originals", mode);
  const request = ask(transaction.objectStore("originals"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export async function readOriginal(key) {
  if (!inMemory.get(key)) inMemory.set(key, await inStore("readonly", (s) => s.get(key)).catch(() => null));
  return inMemory.get(key);
}

// False where the browser has no room, or forbids it.
export async function keepOriginal(key, bytes = inMemory.get(key)) {
  inMemory.set(key, bytes);
  return !bytes || inStore("readwrite", (s) => s.put(bytes, key)).then(() => true, () => false);
}

export const removeOriginal = (key) => inStore("readwrite", (s) => s.delete(key)).catch(() => {});
