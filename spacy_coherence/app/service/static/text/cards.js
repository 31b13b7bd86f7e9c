// What is said about a finding or a link, in the text and in the panel alike.

import { button, element, once } from "../dom.js";
import { words } from "../words/index.js";
import { applyEdits, applyFinding, dismiss } from "./actions.js";
import { keyOf } from "./notes.js";

export function findingCard(view, finding, heading) {
  const key = keyOf(finding);
  const count = finding.places.length;
  const fixes = finding.replacements.map((replacement, index) => {
    const label = replacement || words.remove;
    const fix = button(label, index ? "" : "fix", once(() => applyFinding(view, key, index)));
    if (count > 1) fix.append(element("small", {}, ` ${words.atPlaces(count)}`));
    if (replacement) fix.title = words.replaceBy(replacement);
    return fix;
  });
  const ignore = button(words.dismiss, "plain", once(() => dismiss(view, key)));
  return element(
    "div",
    { className: "card" },
    heading,
    element("p", {}, finding.message),
    element("div", { className: "choices" }, ...fixes, ignore),
  );
}

export function linkCard(view, { kind, is_weak, reasons, advice, names, suggestion }, heading) {
  const remarks = [...reasons.map((reason) => reason.message), suggestion?.message ?? advice];
  if (!kind && names.length) remarks.push(words.carriedOver(names));
  const apply = suggestion && button(words.apply, "fix", once(() => applyEdits(view, suggestion.edits)));
  return element(
    "div",
    { className: is_weak ? "card weak" : "card sound" },
    heading,
    element("p", {}, remarks.filter(Boolean).join(" ") || words.soundLink),
    apply && element("div", { className: "choices" }, apply),
  );
}
