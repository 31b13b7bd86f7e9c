// What the server said about the text, kept on its words while the text changes.

import { StateEffect, StateField } from "../codemirror.js";
import { draft } from "./draft.js";
import { holds, mover, narrowestAt, overlap, removedBy } from "./ranges.js";

export const change = StateEffect.define();

// At most one is set: a finding's key with one of its places, the index of a link, a suggestion,
// or whether the cause of a low score is shown.
export const NOTHING_CHOSEN = { chosen: null, link: null, previewed: null, showsCause: false };
const NOT_SEARCHED = { suggestions: null, search: "searching" };

// `suggestions` is null until the server has looked, and `search` then says why. `unsaved` are edits
// that the file cannot take. A review `isStale` once its text has changed.
export const notes = StateField.define({
  create: () => ({ ...NOTHING_CHOSEN, review: null, ...NOT_SEARCHED, unsaved: [] }),
  update(value, { docChanged, changes, selection, effects }) {
    if (docChanged) {
      const isMostlyOld = changes.length - removedBy(changes) >= Math.max(changes.length, changes.newLength) / 2;
      const review = value.review && isMostlyOld ? moved(value.review, changes) : null;
      const unsaved = value.unsaved.filter(({ from, to }) => !changes.touchesRange(from, to));
      value = { ...NOTHING_CHOSEN, review, ...NOT_SEARCHED, unsaved: unsaved.map(mover(changes)) };
    } else if (selection) {
      // After a tap, the cursor may arrive later than the click that chose the finding.
      const stays = value.chosen && selection.main.empty && holds(value.chosen.place, selection.main.head);
      if (!stays) value = { ...value, ...NOTHING_CHOSEN };
    }
    for (const effect of effects) {
      if (effect.is(change)) value = { ...value, ...effect.value };
    }
    return value;
  },
});

// A finding whose words were edited is gone, so that its replacement cannot hit other words.
function moved(review, changes) {
  const isUntouched = (range) => !changes.touchesRange(range.from, range.to);
  const move = mover(changes);
  const findings = review.findings
    .filter((finding) => [...finding.places, ...finding.edits.flat()].every(isUntouched))
    .map((finding) => ({
      ...move(finding),
      places: finding.places.map(move),
      related: finding.related && move(finding.related),
      edits: finding.edits.map((edits) => edits.map(move)),
    }));
  return {
    ...review,
    isStale: true,
    findings,
    chains: review.chains.map((chain) => chain.filter(isUntouched).map(move)),
    sentences: review.sentences.map(move),
    cause: review.cause && move(review.cause),
    headings: review.headings.map(move),
    unchecked: review.unchecked.map(move),
  };
}

export const keyOf = ({ code, from }) => `${code} ${from}`;

// A dismissal holds for further places with the same words, but not for another spelling.
export function openFindings(state) {
  const wordsAt = ({ from, to }) => state.sliceDoc(from, to);
  const isDismissed = ({ code, places }) => {
    const marked = state.field(draft).dismissed.filter((other) => other.code === code);
    const known = places.filter((place) => marked.some((other) => overlap(place, other))).map(wordsAt);
    return places.map(wordsAt).every((words) => known.some((other) => words.startsWith(other) || other.startsWith(words)));
  };
  return state.field(notes).review?.findings.filter((finding) => !isDismissed(finding)) ?? [];
}

export const findingBy = (state, key) => openFindings(state).find((finding) => keyOf(finding) === key);
export const chosenFinding = (state) => findingBy(state, state.field(notes).chosen?.key);

// The links that deserve a second look have a `kind`. Each stands where its second sentence begins.
export function stepsToRead(state) {
  const { links = [], sentences } = state.field(notes).review ?? {};
  return links.filter((link) => link.kind).map((link) => ({ ...link, ...sentences[link.after] }));
}

export const weakLinks = (state) => stepsToRead(state).filter((link) => link.is_weak);

// The suggestion that moves or rewords one of a link's two sentences, or puts another between them.
export function suggestionAt(state, { before, after }) {
  const { review, suggestions } = state.field(notes);
  const both = { from: review.sentences[before].from, to: review.sentences[after].to };
  const between = { from: review.sentences[before].to, to: review.sentences[after].from };
  return suggestions?.find((found) => overlap(found, both) || found.edits.some(({ from }) => holds(between, from)));
}

export function chainAtCursor(state) {
  const chains = state.field(notes).review?.chains ?? [];
  const mention = narrowestAt(chains.flat(), state.selection.main.head);
  return chains.find((chain) => chain.includes(mention)) ?? [];
}
