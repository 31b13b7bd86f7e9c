// Version 0.2 kept one text and its dismissals, for the tab and for the browser.

import { allRecords, isAllStored, newRecord, recall, store, writeRecord } from "./storage.js";

// Both become documents. Gives the tab's own, or else the browser's.
export function adoptOldDrafts() {
  let record;
  for (const area of ["localStorage", "sessionStorage"]) {
    const text = recall("text", area);
    if (text) {
      const dismissed = (recall("dismissed", area) ?? []).flatMap((key) => placesOf(key, text));
      record = allRecords().find((other) => other.text === text) ?? newRecord({ text, dismissed });
      writeRecord(record);
    }
    if (isAllStored()) ["text", "dismissed"].forEach((key) => store(key, null, area));
  }
  return record;
}

// A key is the check's code, the offset within the sentence, and the sentence.
function placesOf(key, text) {
  const [, code, offset, sentence] = key.match(/^(\S+) (-?\d+) (.+)$/s) ?? [];
  const places = [];
  for (let at = code ? text.indexOf(sentence) : -1; at >= 0; at = text.indexOf(sentence, at + 1)) {
    const from = at + Math.max(Number(offset), 0);
    places.push({ code, from, to: from + 1 });
  }
  return places;
}
