// The score, its factors, and the warnings that go with it.

import setup from "../../editor/setup.js";
import { $, element, fill } from "../dom.js";
import { goTo } from "../text/actions.js";
import { view } from "../text/editor.js";
import { notes, openFindings } from "../text/notes.js";
import { figure, words } from "../words/index.js";

const toneOf = (score) => (score >= setup.high_score ? "high" : score >= setup.low_score ? "middling" : "low");

export function showScore(review) {
  const score = review?.score ?? null;
  $("score").textContent = score === null ? "–" : figure(score);
  $("verdict").textContent = review ? verdictOf(review) : words.notChecked;
  $("cause").hidden = !review?.cause;
  $("reading").className = score === null ? "none" : toneOf(score);
  $("explanation").hidden = score === null;
  fill("factors", review?.factors ?? [], factor);
  fill("warnings", [...new Set(review?.warnings.map((w) => w.message))], (message) => element("li", {}, message));
}

// The full verdict names the kinds of findings, and must not name one that the writer has dismissed.
function verdictOf(review) {
  const open = new Set(openFindings(view.state).map(({ code }) => code));
  return review.findings.every(({ code }) => open.has(code)) ? review.verdict : review.verdict_without_findings;
}

function factor({ label, meaning, score }) {
  const bar = element("i", { className: "bar" });
  bar.style.setProperty("--score", score);
  const remark = element("small", {}, toneOf(score) === "high" ? meaning : words.goal(meaning));
  const parts = [element("b", {}, label), bar, element("span", {}, figure(score)), remark];
  return element("li", { className: toneOf(score), title: meaning }, ...parts);
}

export function connectScore() {
  $("cause").onclick = () => goTo(view, view.state.field(notes).review.cause.from, { showsCause: true });
  // Where the room is short, it goes to the findings.
  $("factor-list").open = matchMedia("(min-width: 52rem) and (min-height: 36rem)").matches;
}
