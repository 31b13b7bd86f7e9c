// The editor, and when its text is checked.

import { chooseNext, chooseNothing, replaceText } from "./actions.js";
import { element } from "./cards.js";
import * as cm from "./codemirror.js";
import { marks } from "./marks.js";
import { $, connectPanel, showPanel } from "./panel.js";
import { Refusal, readFile, review, suggest } from "./server.js";
import { change, notes } from "./state.js";
import { keep, recall } from "./storage.js";
import { EXAMPLE, language, words } from "./words.js";

// In milliseconds. Suggestions take the server a while, so they wait for a real pause.
const AFTER_TYPING = 250;
const BEFORE_SUGGESTIONS = 1500;
const BEFORE_RETRY = 3000;

let timer;
let asking = new AbortController();
let isStored = true;

// Whatever was planned or asked for an earlier text is dropped.
function plan(step, delay) {
  clearTimeout(timer);
  asking.abort();
  asking = new AbortController();
  timer = setTimeout(attempt, delay, step, asking.signal);
}

async function attempt(step, signal) {
  try {
    await step(view.state.doc.toString(), signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    if (error.isPassing) plan(check, BEFORE_RETRY);
    if (step === check) view.dispatch({ effects: change.of({ review: null, link: null }) });
    showStatus("", false);
    showProblem(error.message);
  }
}

async function check(text, signal) {
  const result = await review(text, signal);
  if (signal.aborted) return;
  view.dispatch({ effects: change.of({ review: result, link: null }) });
  showProblem(isStored ? "" : words.notStored);
  showStatus(words.counts(text.match(/\p{L}\S*/gu)?.length ?? 0, result.sentences.length), false);
  if (result.sentences.length > 2) plan(lookForMoves, BEFORE_SUGGESTIONS);
}

async function lookForMoves(text, signal) {
  const suggestions = await suggest(text, signal);
  if (!signal.aborted && suggestions.length) view.dispatch({ effects: change.of({ suggestions }) });
}

function showStatus(text, isChecking) {
  $("status").textContent = text;
  document.querySelector("aside").ariaBusy = isChecking;
}

function showProblem(text) {
  $("problem").textContent = text;
  $("problem").hidden = !text;
}

function onUpdate({ docChanged, transactions, state }) {
  if (docChanged) {
    isStored = keep("text", state.doc.toString());
    showStatus(words.checking, true);
    const isTyped = transactions.some((t) => t.isUserEvent("input.type") || t.isUserEvent("delete"));
    plan(check, isTyped ? AFTER_TYPING : 0);
  }
  if (transactions.length) showControls();
}

function showControls() {
  $("example").hidden = view.state.doc.length > 0;
  $("undo").disabled = !cm.undoDepth(view.state);
  $("redo").disabled = !cm.redoDepth(view.state);
  showPanel(view);
}

async function open(file) {
  const before = view.state.doc;
  try {
    const text = await readFile(file);
    if (view.state.doc === before) replaceText(view, text);
    else showProblem(words.changedMeanwhile(file.name));
  } catch (error) {
    showProblem(`${words.notOpened} ${error.message}`);
  }
}

function save() {
  const href = URL.createObjectURL(new Blob([view.state.doc.toString()], { type: "text/plain" }));
  element("a", { href, download: "text.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const view = new cm.EditorView({
  doc: recall("text", ""),
  parent: $("editor"),
  extensions: [
    notes,
    marks,
    cm.history(),
    cm.keymap.of([...cm.standardKeymap, ...cm.historyKeymap]),
    cm.placeholder(words.placeholder),
    cm.EditorView.lineWrapping,
    cm.EditorView.contentAttributes.of({ lang: "de", "aria-label": words.text }),
    cm.EditorView.updateListener.of(onUpdate),
  ],
});

document.documentElement.lang = language;
for (const node of document.querySelectorAll("[data-words]")) {
  node.textContent = words[node.dataset.words];
}
$("open").onclick = () => $("file").click();
$("file").onchange = ({ target }) => {
  if (target.files.length) open(target.files[0]);
  target.value = "";
};
$("save").onclick = save;
$("example").onclick = () => replaceText(view, EXAMPLE);
for (const name of ["undo", "redo"]) {
  $(name).onclick = () => cm[name](view) && view.focus();
}
addEventListener("keydown", (event) => {
  if (event.key === "Escape") chooseNothing(view);
  if (event.key !== "F8") return;
  event.preventDefault();
  chooseNext(view, event.shiftKey);
});
// Before CodeMirror, which would read any file as plain text.
for (const type of ["dragover", "drop"]) {
  const onFiles = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "drop") open(event.dataTransfer.files[0]);
  };
  addEventListener(type, onFiles, { capture: true });
}
addEventListener("beforeunload", (event) => {
  if (!isStored) event.preventDefault();
});

connectPanel(view);
showControls();
view.focus();
plan(check, 0);
