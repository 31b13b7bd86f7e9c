// What is said about a finding or a link, in the text and in the panel alike.

import { button, element } from "../dom.js";
import { words } from "../words/index.js";
import { applyFinding, dismiss } from "./actions.js";
import { keyOf } from "./notes.js";

export function findingCard(view, finding, heading) {
  const key = keyOf(finding);
  const count = finding.places.length;
  const fixes = finding.replacements.map((replacement, index) => {
    const label = replacement || words.remove;
    const fix = button(label, index ? "" : "fix", () => applyFinding(view, key, index));
    if (count > 1) fix.append(element("small", {}, ` ${words.atPlaces(count)}`));
    if (replacement) fix.title = words.replaceBy(replacement);
    return fix;
  });
  const ignore = button(words.dismiss, "plain", () => dismiss(view, key));
  return element(
    "div",
    { className: "card" },
    heading,
    element("p", {}, finding.message),
    element("div", { className: "choices" }, ...fixes, ignore),
  );
}

export function linkCard({ is_weak, reasons, names }, heading) {
  const remarks = reasons.map((reason) => reason.message);
  if (is_weak && !remarks.length) remarks.push(words.weakWithoutReason);
  if (!is_weak && names.length) remarks.push(words.carriedOver(names));
  if (!remarks.length) remarks.push(words.soundLink);
  const className = is_weak ? "card weak" : "card sound";
  return element("div", { className }, heading, element("p", {}, remarks.join(" ")));
}
