// What the writer can do with a finding, a link or a suggestion.

import { EditorView, isolateHistory } from "../codemirror.js";
import { draft, revise } from "./draft.js";
import { NOTHING_CHOSEN, change, chosenFinding, findingBy, keyOf, notes, openFindings, stepsToRead } from "./notes.js";
import { narrowestAt } from "./ranges.js";

const EVERYWHERE = () => true;

// Put the cursor there, and scroll so that its surroundings show.
export function goTo(view, position, choice = {}) {
  const yMargin = view.scrollDOM.clientHeight * 0.4;
  view.dispatch({
    selection: { anchor: position },
    effects: [
      change.of({ ...NOTHING_CHOSEN, ...choice }),
      EditorView.scrollIntoView(position, { yMargin }),
    ],
  });
}

export function chooseFinding(view, key) {
  const finding = findingBy(view.state, key);
  if (!finding) return;
  goTo(view, finding.from, { chosen: { key, place: { from: finding.from, to: finding.to } } });
  // The card is placed in the next frame, and can take the focus only then.
  requestAnimationFrame(() => view.dom.querySelector(".card button")?.focus({ preventScroll: true }));
}

export function chooseFindingAt(view, position) {
  const places = openFindings(view.state).flatMap((f) => f.places.map((at) => ({ ...at, key: keyOf(f) })));
  const place = narrowestAt(places, position);
  if (place) view.dispatch({ effects: change.of({ ...NOTHING_CHOSEN, chosen: { key: place.key, place } }) });
}

export function chooseLink(view, link) {
  goTo(view, view.state.field(notes).review.sentences[link + 1].from, { link });
}

// The one after the chosen one, or else the first from the cursor on. It goes round at the ends.
function next(view, ranges, current, isBackwards) {
  const passed = ranges.filter((range) => range.to < view.state.selection.main.head).length;
  const index = current < 0 ? passed - isBackwards : current + (isBackwards ? -1 : 1);
  return ranges.at(index % ranges.length);
}

export function chooseNextFinding(view, isBackwards, isMeant = EVERYWHERE) {
  const findings = openFindings(view.state).filter(isMeant);
  const finding = next(view, findings, findings.indexOf(chosenFinding(view.state)), isBackwards);
  if (finding) chooseFinding(view, keyOf(finding));
}

export function chooseNextWeakLink(view, isBackwards, isMeant = EVERYWHERE) {
  const links = stepsToRead(view.state).filter(isMeant);
  const current = links.findIndex(({ before }) => before === view.state.field(notes).link);
  const link = next(view, links, current, isBackwards);
  if (link) chooseLink(view, link.before);
}

export function chooseNothing(view) {
  view.dispatch({ effects: change.of(NOTHING_CHOSEN) });
  returnToText(view);
}

// On a touch screen, the focus would bring up the keyboard.
export function returnToText(view) {
  if (!matchMedia("(pointer: coarse)").matches) view.focus();
}

// One step in the history, whatever was typed just before.
export function applyEdits(view, edits) {
  const changes = view.state.changes(edits);
  const { head } = view.state.selection.main;
  const written = edits.some((edit) => edit.insert) ? edits.filter((edit) => edit.insert) : edits;
  const nearest = written.reduce((a, b) => (Math.abs(b.from - head) < Math.abs(a.from - head) ? b : a));
  view.dispatch({
    changes,
    selection: { anchor: changes.mapPos(nearest.to, 1) },
    annotations: isolateHistory.of("full"),
    scrollIntoView: true,
  });
  returnToText(view);
}

export function applyFinding(view, key, index) {
  const finding = findingBy(view.state, key);
  if (finding) applyEdits(view, finding.edits[index]);
}

export function dismiss(view, key) {
  const { code, places = [] } = findingBy(view.state, key) ?? {};
  setDismissed(view, [...view.state.field(draft).dismissed, ...places.map((place) => ({ code, ...place }))]);
}

export function setDismissed(view, dismissed) {
  view.dispatch({ effects: [revise.of({ dismissed }), change.of(NOTHING_CHOSEN)] });
  returnToText(view);
}
