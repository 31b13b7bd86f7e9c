// The document that this tab shows. Each change is stored at once.

import { say, unsay } from "../notices.js";
import { returnToText } from "../text/actions.js";
import { adopt, draft, draftOf } from "../text/draft.js";
import { load, view } from "../text/editor.js";
import { words } from "../words/index.js";
import { adoptOldDrafts } from "./migration.js";
import { keepOriginal, readOriginal } from "./originals.js";
import { afterEdit } from "./replacing.js";
import * as storage from "./storage.js";
import { discard } from "./versions.js";

// As this tab last read or wrote it.
let current;

export const currentId = () => current.id;

// After a reload the tab's own document, and in a new tab the latest.
export function resume() {
  const latest = storage.allRecords().find((record) => record.text && !record.discarded);
  show(adoptOldDrafts() ?? tabsOwn() ?? latest ?? storage.newRecord());
  catchUp();
  addEventListener("storage", ({ key }) => key === storage.storageKey(current.id) && catchUp());
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  addEventListener("beforeunload", (event) => {
    if (!storage.isAllStored()) event.preventDefault();
  });
}

function show(record) {
  remember(record);
  load(record);
  returnToText(view);
  ["copy", "save", "format", "deleted", "replaced"].forEach(unsay);
  showStorage();
  if (record.file) sayHowItIsSaved(record.file);
}

// Out of the bin, if it lies there.
export function reopen({ discarded, ...record }) {
  if (discarded) storage.writeRecord(record);
  show(record);
}

export function startNew(values) {
  const record = storage.newRecord(values);
  if (record.text) storage.writeRecord(record);
  show(record);
}

// `removed` counts the characters that the edit took away.
export function keepCurrent(removed = 0, changed = Date.now()) {
  const before = current;
  const edited = { ...before, ...view.state.field(draft), text: view.state.doc.toString(), changed, discarded: undefined };
  const wasRemoved = !storage.readRecord(before.id);
  const record = isChangedElsewhere() ? asCopy(edited) : afterEdit(before, edited, removed);
  if (record.text) storage.writeRecord(record);
  else storage.removeRecord(record.id);
  remember(record);
  if (record !== edited) view.dispatch({ effects: adopt.of(draftOf(record)) });
  if (record.file && wasRemoved) keepOriginal(record.file.key);
  if (!record.file) unsay("format");
  if (record.id !== before.id) sayWhatIsLeft(before, record);
  unsay("deleted");
  showStorage();
}

function sayWhatIsLeft(before, record) {
  unsay("replaced");
  if (record.replaces?.[0] !== before.id) return;
  const run = () => reopen(storage.readRecord(before.id) ?? before);
  say("replaced", words.replaced, { isProblem: false, action: { label: words.backToIt, run } });
}

// The other tab may have stored this very text already.
function asCopy(record) {
  const twin = storage.allRecords().find(({ text, discarded }) => text === record.text && !discarded);
  say("copy", words.changedElsewhere, { isProblem: false });
  return { ...record, id: twin?.id ?? storage.newId() };
}

export function deleteDocument(record) {
  discard(record);
  if (record.id === current.id) startNew();
  showStorage();
}

function remember(record) {
  current = record;
  // The whole record: a tab that slept through another's edit still has its own text.
  storage.store("tab", { record, wasStored: storage.isAllStored() }, "sessionStorage");
}

// Nothing if it was deleted for good. One that there was no room for gets another try.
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

// With what another tab has done to this document.
function catchUp() {
  const stored = storage.readRecord(current.id);
  if (!current.text) return;
  unsay("deleted");
  if (!stored || stored.discarded) {
    if (!stored) storage.store("tab", null, "sessionStorage");
    say("deleted", words.deletedElsewhere, { action: { label: words.keep, run: () => keepCurrent() } });
  } else if (isChangedElsewhere()) {
    keepCurrent(0, current.changed);
  } else {
    remember(stored);
    view.dispatch({ effects: adopt.of(draftOf(stored)) });
  }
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
