// The score, its factors, and the warnings that go with it.

import setup from "../../editor/setup.js";
import { $, element, fill } from "../dom.js";
import { goTo } from "../text/actions.js";
import { view } from "../text/editor.js";
import { notes, openFindings, weakLinks } from "../text/notes.js";
import { figure, words } from "../words/index.js";

const MOST_TITLES = 3;

const toneOf = (score) => (score >= setup.high_score ? "high" : score >= setup.low_score ? "middling" : "low");

export function showScore(review) {
  const score = review?.score ?? null;
  $("score").textContent = score === null ? "–" : figure(score);
  $("verdict").textContent = review ? verdictOf(review) : words.notChecked;
  $("cause").hidden = !review?.cause;
  // A text with a weak place is not green, however high its score.
  const ceiling = weakLinks(view.state).length ? setup.low_score : 1;
  $("reading").className = score === null ? "none" : toneOf(Math.min(score, ceiling));
  $("explanation").hidden = score === null;
  fill("factors", review?.factors ?? [], factor);
  fill("warnings", [...new Set(review?.warnings.map((w) => w.message))], (message) => element("li", {}, message));
}

// It names all that the lists hold, and no finding that the writer has dismissed.
function verdictOf({ verdict }) {
  const titles = [...new Set(openFindings(view.state).map(({ title }) => title))].slice(0, MOST_TITLES);
  const [weak, moves] = [weakLinks(view.state).length, view.state.field(notes).suggestions?.length];
  const open = [...titles, weak && words.weakCount(weak), moves && words.suggestionCount(moves)].filter(Boolean);
  return open.length ? words.toCheck(verdict, open.join(", ")) : verdict;
}

function factor({ label, meaning, score }) {
  const bar = element("i", { className: "bar" });
  bar.style.setProperty("--score", score);
  const remark = element("small", {}, toneOf(score) === "high" ? meaning : words.goal(meaning));
  const parts = [element("b", {}, label), bar, element("span", {}, figure(score)), remark];
  return element("li", { className: toneOf(score) }, ...parts);
}

export function connectScore() {
  $("cause").onclick = () => goTo(view, view.state.field(notes).review.cause.from, { showsCause: true });
  // Where the room is short, it goes to the findings.
  $("factor-list").open = matchMedia("(min-width: 52rem) and (min-height: 44rem)").matches;
}
