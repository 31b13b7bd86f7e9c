// The list of documents, and the name of the one that is shown.

import { $, button, element, once } from "../dom.js";
import { draft, revise } from "../text/draft.js";
import { view } from "../text/editor.js";
import { countWords, language, words } from "../words/index.js";
import { currentId, deleteDocument, reopen, startNew } from "./current.js";
import { allRecords, isAllStored, readRecord } from "./storage.js";

const WORDS_IN_NAME = 6;

// For a document without a name.
export function firstWords(text) {
  const line = text.match(/[\p{L}\p{N}].{0,80}/u)?.[0].split(/(?<=\p{L}{3})[.!?]/u)[0] ?? "";
  return line.match(/[\p{L}\p{N}-]+/gu)?.slice(0, WORDS_IN_NAME).join(" ") ?? words.untitled;
}

export function showName() {
  const { name } = view.state.field(draft);
  $("name").placeholder = firstWords(view.state.sliceDoc(0, 500));
  if (document.activeElement !== $("name")) $("name").value = name;
  document.title = `${name || $("name").placeholder} · spacy-coherence`;
}

function showLibrary() {
  const records = allRecords().filter((record) => record.text);
  const [kept, discarded] = [true, false].map((isKept) => records.filter((record) => !record.discarded === isKept));
  $("documents").replaceChildren(...kept.map(entry));
  $("discarded").replaceChildren(...discarded.map(entry));
  $("no-documents").hidden = kept.length > 0;
  $("bin").hidden = !discarded.length;
}

function entry(record) {
  const name = record.name || firstWords(record.text);
  const when = new Date(record.changed).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const facts = [words.discarded[record.discarded], when, words.wordCount(countWords(record.text))];
  // Another tab may have written on since the list was made.
  const latest = () => readRecord(record.id) ?? record;
  const open = button(element("b", {}, name), "document", () => {
    $("library").close();
    reopen(latest());
  });
  open.append(element("small", {}, facts.filter(Boolean).join(" · ")));
  const isForGood = record.discarded || !isAllStored();
  const remove = () => {
    if (isForGood && !confirm(words.confirmDelete(name))) return;
    deleteDocument(latest());
    showLibrary();
  };
  const label = isForGood ? words.deleteForGood : words.delete;
  return element("li", { className: record.id === currentId() ? "here" : "" }, open, button(label, "plain", once(remove)));
}

export function connectLibrary() {
  $("show-library").onclick = () => {
    showLibrary();
    $("library").showModal();
  };
  $("new").onclick = () => startNew();
  $("name").oninput = () => view.dispatch({ effects: revise.of({ name: $("name").value.trim() }) });
  $("name").onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    view.focus();
  };
}
