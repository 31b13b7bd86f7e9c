// What is shown in the text itself.

import { Decoration, EditorView, WidgetType, showTooltip } from "../codemirror.js";
import { element } from "../dom.js";
import { words } from "../words/index.js";
import { chooseFindingAt } from "./actions.js";
import { findingCard, linkCard } from "./cards.js";
import { draft } from "./draft.js";
import { chainAtCursor, chosenFinding, notes, openFindings, stepsToRead, suggestionAt } from "./notes.js";

class Insertion extends WidgetType {
  constructor(text) {
    super();
    this.text = text;
  }

  eq(other) {
    return other.text === this.text;
  }

  toDOM() {
    return element("ins", {}, this.text);
  }
}

const mark = (name, ranges = [], attributes = {}) =>
  ranges
    .filter((range) => range && range.from < range.to)
    .map(({ from, to }) => Decoration.mark({ class: name, attributes }).range(from, to));

function whatIsKnown(state) {
  const { review, unsaved } = state.field(notes);
  return [
    ...mark("title", review?.headings),
    ...mark("unchecked", review?.unchecked, { title: words.unchecked }),
    ...mark("unsaved", unsaved),
    ...mark("seam", stepsToRead(state)),
    ...mark("finding", openFindings(state).flatMap((finding) => finding.places)),
  ];
}

function whatIsChosen(state) {
  const { review, link, previewed, showsCause } = state.field(notes);
  const finding = chosenFinding(state);
  if (finding) return [...mark("chosen", finding.places), ...mark("related", [finding.related])];
  if (link !== null) return mark("linked", review.sentences.slice(link, link + 2));
  if (showsCause) return mark("linked", [review?.cause]);
  if (previewed) {
    const insertions = previewed.edits
      .filter((edit) => edit.insert)
      .map((edit) => Decoration.widget({ widget: new Insertion(edit.insert) }).range(edit.to));
    return [...mark("leaving", previewed.edits), ...insertions];
  }
  const chain = chainAtCursor(state);
  return chain.length > 1 ? mark("mention", chain) : [];
}

// The later set lies outside, so an underline is not cut up by what is chosen around it.
const decorations = [whatIsChosen, whatIsKnown].map((ranges) =>
  EditorView.decorations.compute([notes, draft, "selection"], (state) => Decoration.set(ranges(state), true)),
);

// CodeMirror keeps a card for as long as its `create` is the same, and so the card keeps the focus.
const creators = new WeakMap();

function cardAt(pos, subject, title, build, addition) {
  if (!creators.has(subject) || creators.get(subject).addition !== addition) {
    const create = (view) => {
      const dom = Object.assign(build(view, element("h3", {}, title)), { role: "dialog", ariaLabel: title });
      return { dom, offset: { x: -24, y: 8 }, resize: false };
    };
    creators.set(subject, { create, addition });
  }
  return { pos, create: creators.get(subject).create };
}

const card = showTooltip.compute([notes, draft], (state) => {
  const { review, chosen, link: index } = state.field(notes);
  const finding = chosenFinding(state);
  if (finding) {
    return cardAt(chosen.place.to, finding, finding.title, (view, h) => findingCard(view, finding, h));
  }
  const link = review?.links[index];
  if (!link) return null;
  const suggestion = suggestionAt(state, link);
  const build = (view, h) => linkCard(view, { ...link, suggestion }, h);
  return cardAt(review.sentences[link.after].to, link, words.linkTitle(link), build, suggestion);
});

// A click, since a tap on a touch screen has no other event in common with a mouse.
const choosing = EditorView.domEventHandlers({
  click({ clientX: x, clientY: y }, view) {
    if (view.state.selection.main.empty) chooseFindingAt(view, view.posAtCoords({ x, y }, false));
  },
});

export const marks = [decorations, card, choosing];
