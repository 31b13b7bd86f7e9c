// The list of documents, and the name of the one that is shown.

import { $, button, element } from "../dom.js";
import { draft, revise } from "../text/draft.js";
import { view } from "../text/editor.js";
import { countWords, language, words } from "../words/index.js";
import { currentId, deleteForGood, show, startNew } from "./current.js";
import { allRecords, readRecord } from "./storage.js";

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
  $("documents").replaceChildren(...records.map(entry));
  $("no-documents").hidden = records.length > 0;
}

function entry(record) {
  const name = record.name || firstWords(record.text);
  const when = new Date(record.changed).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  // Another tab may have written on since the list was made.
  const open = button(element("b", {}, name), "document", () => leaveFor(() => show(readRecord(record.id) ?? record)));
  open.append(element("small", {}, `${when} · ${words.wordCount(countWords(record.text))}`));
  const remove = button(words.delete, "plain", () => {
    if (!confirm(words.confirmDelete(name))) return;
    deleteForGood(record);
    showLibrary();
  });
  return element("li", { className: record.id === currentId() ? "here" : "" }, open, remove);
}

function leaveFor(step) {
  $("library").close();
  step();
}

export function connectLibrary() {
  $("show-library").onclick = () => {
    showLibrary();
    $("library").showModal();
  };
  $("new").onclick = () => leaveFor(startNew);
  $("name").oninput = () => view.dispatch({ effects: revise.of({ name: $("name").value.trim() }) });
  $("name").onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    view.focus();
  };
}
