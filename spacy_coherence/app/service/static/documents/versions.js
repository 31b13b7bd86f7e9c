// The way back to what was deleted. Such a record is `discarded`, and a version is `of` a document.

import { removeOriginal } from "./originals.js";
import * as storage from "./storage.js";

const MUCH = 100; // characters
const MOST_VERSIONS = 20; // of one document

// The longest that the document has been since its last version, for what is deleted bit by bit.
let longest;

// It has three words.
export const isWorthKeeping = (text) => /\p{L}\P{L}+\p{L}+\P{L}+\p{L}/u.test(text);

const versionsOf = (id) => storage.allRecords().filter((other) => storage.isVersion(other) && other.of === id);

export function keepWhatIsLost(before, text, removed) {
  if (longest?.id !== before.id || before.text.length >= longest.text.length) longest = before;
  const isShrunk = longest.text.length - text.length >= Math.min(MUCH, longest.text.length / 2);
  const lost = removed >= MUCH ? before : isShrunk && longest;
  if (!lost || lost.text === text || !isWorthKeeping(lost.text)) return;
  longest = null;
  const versions = versionsOf(lost.id);
  // Or a key that is held down would push out the one version that has it all.
  if (versions.length && isLeftOf(lost.text, versions[0].text)) return;
  storage.writeRecord({ ...lost, id: storage.newId(), of: lost.id, discarded: "version", changed: Date.now() });
  versions.slice(MOST_VERSIONS - 1).forEach(removeForGood);
}

// Whether deletions alone lead from the whole to the part.
function isLeftOf(part, whole) {
  let at = 0;
  return part.split("").every((unit) => (at = whole.indexOf(unit, at) + 1));
}

// First into the bin, and from there for good. A full storage has no room for a bin.
export function discard(record) {
  if (record.discarded || !storage.isAllStored()) removeForGood(record);
  else storage.writeRecord({ ...record, discarded: "deleted" });
}

function removeForGood({ id, file }) {
  storage.removeRecord(id);
  versionsOf(id).forEach(removeForGood);
  if (file && !storage.allRecords().some((other) => other.file?.key === file.key)) removeOriginal(file.key);
}
