// The document that this tab shows. Each change is stored at once.

import { say, unsay } from "../notices.js";
import { returnToText } from "../text/actions.js";
import { draft } from "../text/draft.js";
import { load, view } from "../text/editor.js";
import { words } from "../words/index.js";
import { adoptOldDrafts } from "./migration.js";
import { keepOriginal, readOriginal, removeOriginal } from "./originals.js";
import * as storage from "./storage.js";

// As this tab last read or wrote it.
let current;

export const currentId = () => current.id;

// After a reload the tab's own document, and in a new tab the latest.
export function resume() {
  show(adoptOldDrafts() ?? tabsOwn() ?? storage.allRecords()[0] ?? storage.newRecord());
  keepIfChangedElsewhere();
  addEventListener("storage", ({ key, newValue }) => {
    if (key !== storage.storageKey(current.id)) return;
    if (newValue === null) startNew();
    else keepIfChangedElsewhere();
  });
  addEventListener("beforeunload", (event) => {
    if (!storage.isAllStored()) event.preventDefault();
  });
}

export function show(record) {
  remember(record);
  load(record);
  returnToText(view);
  ["copy", "save", "format"].forEach(unsay);
  showStorage();
  if (record.file) sayHowItIsSaved(record.file);
}

export function startNew(values) {
  const record = storage.newRecord(values);
  if (record.text) storage.writeRecord(record);
  show(record);
}

export function keepCurrent(changed = Date.now()) {
  const before = current;
  const isCopy = isChangedElsewhere();
  const id = isCopy ? storage.newId() : before.id;
  const record = { ...before, ...view.state.field(draft), text: view.state.doc.toString(), id, changed };
  storage.writeRecord(record);
  remember(record);
  if (isCopy && record.text) say("copy", words.changedElsewhere, { isProblem: false });
  if (isCopy || record.file?.key !== before.file?.key) {
    if (record.file) keepOriginal(record.file.key);
    forgetFile(before.file);
  }
  if (!record.file) unsay("format");
  showStorage();
}

export function deleteForGood({ id, file }) {
  storage.removeRecord(id);
  forgetFile(file);
  if (id === current.id) startNew();
  showStorage();
}

function remember(record) {
  current = record;
  // The whole record: a tab that slept through another's edit still has its own text.
  storage.store("tab", { record, wasStored: storage.isAllStored() }, "sessionStorage");
}

// Nothing if it was deleted meanwhile. One that there was no room for gets another try.
function tabsOwn() {
  const { record, wasStored } = storage.recall("tab", "sessionStorage") ?? {};
  if (!record?.text || storage.readRecord(record.id)) return record;
  if (wasStored) return null;
  storage.writeRecord(record);
  return record;
}

function isChangedElsewhere() {
  const stored = storage.readRecord(current.id);
  return stored && stored.text !== current.text;
}

function keepIfChangedElsewhere() {
  if (current.text && isChangedElsewhere()) keepCurrent(current.changed);
}

function forgetFile(file) {
  if (file && !storage.allRecords().some((record) => record.file?.key === file.key)) removeOriginal(file.key);
}

function showStorage() {
  if (storage.isAllStored()) unsay("storage");
  else say("storage", words.notStored, { isLasting: true });
}

async function sayHowItIsSaved(file) {
  const isLost = file.kind !== "other" && !(await readOriginal(file.key));
  const note = isLost ? words.refusals.original_lost : words.savedAs[file.kind];
  if (note && file.key === current.file?.key) say("format", note, { isProblem: isLost });
}
