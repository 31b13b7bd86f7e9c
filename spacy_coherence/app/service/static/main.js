// Connects the parts of the page.

import { checkSoon } from "./checking.js";
import { redo, redoDepth, undo, undoDepth } from "./codemirror.js";
import { keepCurrent, resume, startNew } from "./documents/current.js";
import { connectLibrary, showName } from "./documents/library.js";
import { connectOpening } from "./documents/opening.js";
import { save } from "./documents/saving.js";
import { $ } from "./dom.js";
import { connectPanel, showPanel } from "./panel/panel.js";
import { connectSettings } from "./settings.js";
import { chooseNextFinding, chooseNextWeakLink, chooseNothing } from "./text/actions.js";
import { onUpdate, view } from "./text/editor.js";
import { EXAMPLE } from "./words/example.js";
import { language, words } from "./words/index.js";

document.documentElement.lang = language;
for (const node of document.querySelectorAll("[data-words]")) node.prepend(words[node.dataset.words]);
for (const node of document.querySelectorAll("[data-label]")) {
  node.title = node.ariaLabel = words[node.dataset.label];
}

onUpdate(({ hasNewText, isEdited, isTyped, removed }) => {
  if (isEdited) keepCurrent(removed);
  if (hasNewText) checkSoon(isTyped);
  $("undo").disabled = !undoDepth(view.state);
  $("redo").disabled = !redoDepth(view.state);
  $("save").disabled = !view.state.doc.length;
  showName();
  showPanel();
});

$("save").onclick = save;
$("example").onclick = () => startNew({ text: EXAMPLE });
$("undo").onclick = () => undo(view);
$("redo").onclick = () => redo(view);

addEventListener("keydown", (event) => {
  if (event.isComposing || document.querySelector("dialog[open]")) return;
  // The text and the name's field take back their own steps.
  const isForText = (event.ctrlKey || event.metaKey) && !event.target.closest("input, .cm-content");
  const action = {
    Escape: () => chooseNothing(view),
    F8: () => chooseNextFinding(view, event.shiftKey),
    F9: () => chooseNextWeakLink(view, event.shiftKey),
    s: (event.ctrlKey || event.metaKey) && save,
    z: isForText && (() => undo(view)),
    Z: isForText && (() => redo(view)),
    y: isForText && (() => redo(view)),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

connectPanel();
connectLibrary();
connectOpening();
connectSettings(checkSoon);
resume();
