// The list of findings.

import { $, button, element, fill, markHere } from "../dom.js";
import { chooseFinding, setDismissed } from "../text/actions.js";
import { findingCard } from "../text/cards.js";
import { view } from "../text/editor.js";
import { chosenFinding, keyOf, notes, openFindings, stepsToRead, weakLinks } from "../text/notes.js";
import { words } from "../words/index.js";
import { showCount } from "./tabs.js";

export function showFindings() {
  const findings = openFindings(view.state);
  const quoted = findings.map((finding) => ({ ...finding, quote: view.state.sliceDoc(finding.from, finding.to) }));
  fill("findings", quoted, (finding) => {
    const heading = button(finding.title, "heading", () => chooseFinding(view, keyOf(finding)));
    heading.append(element("q", { lang: "de" }, finding.quote));
    return element("li", {}, findingCard(view, finding, heading));
  });
  markHere("findings", findings.indexOf(chosenFinding(view.state)));
  showCount("findings-tab", findings.length);
  const { review } = view.state.field(notes);
  const dismissed = (review?.findings.length ?? 0) - findings.length;
  const [weak, steps] = [weakLinks(view.state).length, stepsToRead(view.state).length];
  $("no-findings").hidden = findings.length > 0;
  $("no-findings").textContent = review?.isStale ? words.checking : weak ? words.onlyWeakPlaces : words.noFindings;
  $("to-weak").hidden = !steps;
  $("to-weak").textContent = words.show(weak ? words.weakCount(weak) : words.stepCount(steps));
  $("restore").hidden = !dismissed;
  $("restore").textContent = words.restore(dismissed);
}

export function connectFindings() {
  $("restore").onclick = () => setDismissed(view, []);
  $("to-weak").onclick = () => {
    $("links-tab").click();
    $("weak-links").querySelector("button").click();
  };
}
