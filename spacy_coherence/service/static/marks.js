// What is shown in the text itself.

import { element, findingCard } from "./cards.js";
import { Decoration, EditorView, WidgetType, showTooltip } from "./codemirror.js";
import { chainAtCursor, chosenFinding, notes, openFindings } from "./state.js";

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

const mark = (name, ranges) =>
  ranges
    .filter((range) => range && range.from < range.to)
    .map(({ from, to }) => Decoration.mark({ class: name }).range(from, to));

function whatIsChosen(state) {
  const { review, link, previewed } = state.field(notes);
  const finding = chosenFinding(state);
  if (finding) return [...mark("chosen", [finding]), ...mark("related", [finding.related])];
  if (link !== null) return mark("linked", review.sentences.slice(link, link + 2));
  if (previewed) {
    const insertions = previewed.edits
      .filter((edit) => edit.insert)
      .map((edit) => Decoration.widget({ widget: new Insertion(edit.insert) }).range(edit.to));
    return [...mark("leaving", previewed.edits), ...insertions];
  }
  const chain = chainAtCursor(state);
  return chain.length > 1 ? mark("mention", chain) : [];
}

const decorations = EditorView.decorations.compute([notes, "selection"], (state) =>
  Decoration.set([...mark("finding", openFindings(state)), ...whatIsChosen(state)], true),
);

// CodeMirror keeps a card for as long as its `create` is the same, and so the card keeps the focus.
const cards = new WeakMap();

const card = showTooltip.compute([notes], (state) => {
  const finding = chosenFinding(state);
  if (!finding) return null;
  if (!cards.has(finding)) {
    cards.set(finding, (view) => {
      const dom = findingCard(view, finding, element("h3", {}, finding.title));
      Object.assign(dom, { role: "dialog", ariaLabel: finding.title });
      return { dom, offset: { x: -24, y: 8 }, resize: false };
    });
  }
  return { pos: finding.to, create: cards.get(finding) };
});

export const marks = [decorations, card];
