// What is known about the text, kept on its words while the text changes.

import { StateEffect, StateField } from "./codemirror.js";
import { recall } from "./storage.js";

export const change = StateEffect.define();

// At most one of these is set: the key of a finding, the index of a link, or a suggestion.
export const NOTHING_CHOSEN = { chosen: null, link: null, previewed: null };

export const notes = StateField.define({
  create: () => ({
    ...NOTHING_CHOSEN,
    review: null,
    suggestions: [],
    dismissed: recall("dismissed", []),
  }),
  update(value, transaction) {
    if (transaction.docChanged) {
      const review = value.review && moved(value.review, transaction.changes);
      value = { ...value, ...NOTHING_CHOSEN, review, suggestions: [] };
    } else if (transaction.selection) {
      const { empty, head } = transaction.selection.main;
      const isClick = empty && transaction.isUserEvent("select.pointer");
      const finding = isClick && narrowestAt(undismissed(value), head);
      value = { ...value, ...NOTHING_CHOSEN, chosen: finding ? finding.key : null };
    }
    for (const effect of transaction.effects) {
      if (effect.is(change)) value = { ...value, ...effect.value };
    }
    return value;
  },
});

// A finding whose words were edited is gone, so that its replacement cannot hit other words.
function moved(review, changes) {
  const isUntouched = (range) => !changes.touchesRange(range.from, range.to);
  const move = (range) => {
    const from = changes.mapPos(range.from, 1);
    return { ...range, from, to: Math.max(from, changes.mapPos(range.to, -1)) };
  };
  const findings = review.findings
    .filter((finding) => [finding, ...finding.edits].every(isUntouched))
    .map((finding) => ({
      ...move(finding),
      related: finding.related && move(finding.related),
      edits: finding.edits.map(move),
    }));
  const chains = review.chains.map((chain) => chain.filter(isUntouched).map(move));
  return { ...review, findings, chains, sentences: review.sentences.map(move) };
}

function undismissed({ review, dismissed }) {
  return review?.findings.filter((finding) => !dismissed.includes(finding.key)) ?? [];
}

export const openFindings = (state) => undismissed(state.field(notes));

export function chosenFinding(state) {
  return openFindings(state).find((finding) => finding.key === state.field(notes).chosen);
}

function narrowestAt(ranges, position) {
  return ranges
    .filter(({ from, to }) => from <= position && position <= to)
    .sort((a, b) => a.to - a.from - (b.to - b.from))[0];
}

export function chainAtCursor(state) {
  const chains = state.field(notes).review?.chains ?? [];
  const mention = narrowestAt(chains.flat(), state.selection.main.head);
  return chains.find((chain) => chain.includes(mention)) ?? [];
}
