// The text field.

import * as cm from "../codemirror.js";
import { $ } from "../dom.js";
import { words } from "../words/index.js";
import { draft, draftOf, revise } from "./draft.js";
import { marks } from "./marks.js";
import { notes } from "./notes.js";
import { removedBy } from "./ranges.js";

export const view = new cm.EditorView({ parent: $("editor") });

let listener;

// It hears whether the text is another than before, and whether the writer changed the document.
export function onUpdate(listen) {
  listener = listen;
}

function report({ docChanged, changes, transactions }) {
  if (!transactions.length) return;
  listener({
    removed: removedBy(changes),
    hasNewText: docChanged,
    isEdited: docChanged || transactions.some((t) => t.effects.some((effect) => effect.is(revise))),
    isTyped: transactions.some((t) => t.isUserEvent("input.type") || t.isUserEvent("delete")),
  });
}

// With a history of its own, so that Undo never leads into another document.
export function load(record) {
  const extensions = [
    draft.init(() => draftOf(record)),
    notes,
    marks,
    cm.history(),
    cm.keymap.of([...cm.standardKeymap, ...cm.historyKeymap]),
    cm.placeholder(words.placeholder),
    cm.EditorView.lineWrapping,
    cm.EditorView.contentAttributes.of({ lang: "de", "aria-label": words.text }),
    cm.EditorView.updateListener.of(report),
  ];
  view.setState(cm.EditorState.create({ doc: record.text, extensions }));
  view.dispatch({ effects: cm.EditorView.scrollIntoView(0, { y: "end" }) });
  listener({ hasNewText: true });
}
