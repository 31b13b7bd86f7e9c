// What the server said about the text, kept on its words while the text changes.

import { StateEffect, StateField } from "../codemirror.js";
import { draft } from "./draft.js";
import { holds, mover, narrowestAt, overlap } from "./ranges.js";

export const change = StateEffect.define();

// At most one is set: a finding's key with one of its places, the index of a link, a suggestion,
// or whether the cause of a low score is shown.
export const NOTHING_CHOSEN = { chosen: null, link: null, previewed: null, showsCause: false };

// `suggestions` is null until the server has looked. `unsaved` are edits that the file cannot take.
export const notes = StateField.define({
  create: () => ({ ...NOTHING_CHOSEN, review: null, suggestions: null, unsaved: [] }),
  update(value, { docChanged, changes, selection, effects }) {
    if (docChanged) {
      const review = value.review && moved(value.review, changes);
      const unsaved = value.unsaved.filter(({ from, to }) => !changes.touchesRange(from, to));
      value = { ...NOTHING_CHOSEN, review, suggestions: null, unsaved: unsaved.map(mover(changes)) };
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
    findings,
    chains: review.chains.map((chain) => chain.filter(isUntouched).map(move)),
    sentences: review.sentences.map(move),
    cause: review.cause && move(review.cause),
    headings: review.headings.map(move),
    unchecked: review.unchecked.map(move),
  };
}

export const keyOf = ({ code, from }) => `${code} ${from}`;

export function openFindings(state) {
  const { dismissed } = state.field(draft);
  const isDismissed = ({ code, places }) =>
    dismissed.some((other) => other.code === code && places.some((place) => overlap(place, other)));
  return state.field(notes).review?.findings.filter((finding) => !isDismissed(finding)) ?? [];
}

export const findingBy = (state, key) => openFindings(state).find((finding) => keyOf(finding) === key);
export const chosenFinding = (state) => findingBy(state, state.field(notes).chosen?.key);

// Each stands where its second sentence begins.
export function weakLinks(state) {
  const { links = [], sentences } = state.field(notes).review ?? {};
  return links.filter((link) => link.is_weak).map((link) => ({ ...link, ...sentences[link.after] }));
}

export function chainAtCursor(state) {
  const chains = state.field(notes).review?.chains ?? [];
  const mention = narrowestAt(chains.flat(), state.selection.main.head);
  return chains.find((chain) => chain.includes(mention)) ?? [];
}
