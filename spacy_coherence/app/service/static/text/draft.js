// What a document has besides its text: a name, the file it came from, and dismissed places.
// Undo takes back what the writer changed of these, together with the text.

import { StateEffect, StateField, invertedEffects } from "../codemirror.js";
import { mover } from "./ranges.js";

// The first is the writer's own step. The second is none, and so Undo passes over it.
export const revise = StateEffect.define();
export const adopt = StateEffect.define();

export const BLANK = { name: "", file: null, dismissed: [] };
export const draftOf = ({ name, file, dismissed }) => ({ name, file, dismissed });

const CONTEXT = 30; // characters on either side
const MOST_CUT = 200;

export const draft = StateField.define({
  create: () => BLANK,
  update(value, transaction) {
    if (transaction.docChanged) value = { ...value, dismissed: followed(value.dismissed, transaction) };
    for (const effect of transaction.effects) {
      if (effect.is(revise) || effect.is(adopt)) value = { ...value, ...effect.value };
    }
    return value;
  },
  provide: (field) =>
    invertedEffects.of(({ docChanged, effects, startState }) => {
      const revised = effects.flatMap((effect) => (effect.is(revise) ? Object.keys(effect.value) : []));
      const keys = docChanged ? ["dismissed", ...revised] : revised;
      return keys.map((key) => revise.of({ [key]: startState.field(field)[key] }));
    }),
});

// A place that is cut out is empty, and keeps its surroundings until those are pasted again.
function followed(places, { changes, startState }) {
  const edits = [];
  changes.iterChanges((from, to, start, _, inserted) => edits.push({ from, to, start, text: inserted.toString() }));
  const all = places.map((place) => pasted(cutOut(place, edits, startState) ?? mover(changes)(place), edits));
  return [...all.filter(({ from, to }) => from < to), ...all.filter(({ cut }) => cut).slice(-MOST_CUT)];
}

function cutOut(place, edits, state) {
  const edit = !place.cut && edits.find(({ from, to }) => from <= place.from && place.to <= to);
  if (!edit) return null;
  const [from, to] = [Math.max(edit.from, place.from - CONTEXT), Math.min(edit.to, place.to + CONTEXT)];
  // A word alone would be known again anywhere.
  const around = state.sliceDoc(from, to);
  const cut = around.includes(" ") && { around, from: place.from - from, to: place.to - from };
  return { code: place.code, from: 0, to: 0, cut };
}

function pasted(place, edits) {
  const edit = place.cut && edits.find(({ text }) => text.includes(place.cut.around));
  if (!edit) return place;
  const at = edit.start + edit.text.indexOf(place.cut.around);
  return { code: place.code, from: at + place.cut.from, to: at + place.cut.to };
}
