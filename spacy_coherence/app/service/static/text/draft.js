// What a document has besides its text: a name, the file it came from, and dismissed places.
// Undo takes these back together with the text.

import { StateEffect, StateField, invertedEffects } from "../codemirror.js";
import { mover } from "./ranges.js";

export const revise = StateEffect.define();

export const BLANK = { name: "", file: null, dismissed: [] };

export const draft = StateField.define({
  create: () => BLANK,
  update(value, { docChanged, newDoc, changes, effects }) {
    if (docChanged) {
      const dismissed = value.dismissed.map(mover(changes)).filter(({ from, to }) => from < to);
      // Whatever is written into an emptied editor is another text.
      value = newDoc.length ? { ...value, dismissed } : BLANK;
    }
    for (const effect of effects) {
      if (effect.is(revise)) value = { ...value, ...effect.value };
    }
    return value;
  },
  provide: (field) =>
    invertedEffects.of(({ docChanged, effects, startState }) =>
      docChanged || effects.some((effect) => effect.is(revise)) ? [revise.of(startState.field(field))] : [],
    ),
});
