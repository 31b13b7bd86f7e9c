// What the writer can do with a finding, a link or a suggestion.

import { EditorView, isolateHistory } from "./codemirror.js";
import { NOTHING_CHOSEN, change, chosenFinding, notes, openFindings } from "./state.js";
import { keep } from "./storage.js";

const MOST_DISMISSED = 500;

// Put the cursor there, and scroll to it.
export function goTo(view, position, choice = {}) {
  view.dispatch({
    selection: { anchor: position },
    effects: [change.of(choice), EditorView.scrollIntoView(position, { yMargin: 140 })],
  });
}

export function choose(view, key) {
  const finding = openFindings(view.state).find((other) => other.key === key);
  if (!finding) return;
  goTo(view, finding.from, { chosen: key });
  // The card is placed in the next frame, and can take the focus only then.
  requestAnimationFrame(() => view.dom.querySelector(".card button")?.focus({ preventScroll: true }));
}

export function chooseNext(view, isBackwards) {
  const findings = openFindings(view.state);
  const cursor = view.state.selection.main.head;
  const current = findings.indexOf(chosenFinding(view.state));
  const ahead = findings.filter((finding) => finding.to < cursor).length;
  const index = current < 0 ? ahead - isBackwards : current + (isBackwards ? -1 : 1);
  if (findings.length) choose(view, findings.at(index % findings.length).key);
}

export function chooseNothing(view) {
  view.dispatch({ effects: change.of(NOTHING_CHOSEN) });
  view.focus();
}

// One step in the history, whatever was typed just before.
export function applyEdits(view, edits, cursor) {
  const changes = view.state.changes(edits);
  const last = edits.findLast((edit) => edit.insert) ?? edits[0];
  view.dispatch({
    changes,
    selection: { anchor: cursor ?? changes.mapPos(last.to, 1) },
    annotations: isolateHistory.of("full"),
    scrollIntoView: true,
  });
  view.focus();
}

export function replaceText(view, text) {
  applyEdits(view, [{ from: 0, to: view.state.doc.length, insert: text }], 0);
}

export function applyFinding(view, key, index) {
  const finding = openFindings(view.state).find((other) => other.key === key);
  if (finding) applyEdits(view, [finding.edits[index]]);
}

export function dismiss(view, key) {
  setDismissed(view, [...view.state.field(notes).dismissed, key].slice(-MOST_DISMISSED));
}

export function setDismissed(view, dismissed) {
  keep("dismissed", dismissed);
  view.dispatch({ effects: change.of({ dismissed }) });
  view.focus();
}
