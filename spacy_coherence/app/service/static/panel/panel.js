// What stands beside the text, or on a phone below it.

import setup from "../../editor/setup.js";
import { $, button, element, fill } from "../dom.js";
import { isOn } from "../settings.js";
import { view } from "../text/editor.js";
import { notes } from "../text/notes.js";
import { language, words } from "../words/index.js";
import { showChain } from "./chain.js";
import { connectFindings, showFindings } from "./findings.js";
import { connectLinks, showLinks } from "./links.js";
import { showOutline } from "./outline.js";
import { connectScore, showScore } from "./score.js";
import { showSuggestions } from "./suggestions.js";
import { connectTabs } from "./tabs.js";

export function showPanel() {
  const { review } = view.state.field(notes);
  const isEmpty = !view.state.doc.length;
  $("welcome").hidden = !isEmpty;
  $("assessment").hidden = isEmpty;
  $("advice").hidden = isEmpty || !review || review.is_foreign;
  fill("checked", setup.checks.filter(isOn), (check) =>
    element("li", {}, button(check.titles[language], "", () => $("checks").showModal())),
  );
  showScore(review);
  showFindings();
  showLinks();
  showSuggestions();
  showOutline();
  showChain();
}

export function connectPanel() {
  for (const [label, meaning] of setup.factors[language]) {
    $("factor-meanings").append(element("li", {}, element("b", {}, `${label}: `), meaning));
  }
  for (const node of document.querySelectorAll(".pipeline")) node.textContent = words.pipeline(setup.pipeline);
  connectScore();
  connectTabs();
  connectFindings();
  connectLinks();
}
