// Elements for findings and suggestions. Text only ever enters the page as text.

import { applyEdits, applyFinding, dismiss, goTo } from "./actions.js";
import { notes } from "./state.js";
import { words } from "./words.js";

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, className, onclick) => element("button", { className, onclick }, label);

export function findingCard(view, { key, message, replacements }, heading) {
  const fixes = replacements.map((replacement, index) => {
    const fix = button(replacement || words.remove, "fix", () => applyFinding(view, key, index));
    if (replacement) fix.title = words.replaceBy(replacement);
    return fix;
  });
  const ignore = button(words.dismiss, "plain", () => dismiss(view, key));
  return element(
    "div",
    { className: "card" },
    heading,
    element("p", {}, message),
    element("div", { className: "choices" }, ...fixes, ignore),
  );
}

export function suggestionCard(view, suggestion) {
  const preview = button(words.preview, "preview", () => {
    const previewed = view.state.field(notes).previewed === suggestion ? null : suggestion;
    goTo(view, suggestion.edits.at(-1).from, { previewed });
  });
  const apply = button(words.apply, "fix", () => applyEdits(view, suggestion.edits));
  return element(
    "div",
    { className: "card" },
    element("p", {}, suggestion.message),
    element("div", { className: "choices" }, apply, preview),
  );
}
