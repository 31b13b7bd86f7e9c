// The text's sections, with the findings, weak places and further steps to read of each.

import { $, button, element, fill, markHere } from "../dom.js";
import { chooseNextFinding, chooseNextWeakLink, goTo } from "../text/actions.js";
import { view } from "../text/editor.js";
import { notes, openFindings, stepsToRead } from "../text/notes.js";
import { words } from "../words/index.js";

const within = (section) => ({ from }) => section.from <= from && from < section.to;
const isWeak = (step) => step.is_weak;
const isOther = (step) => !step.is_weak;

function sections() {
  const { headings = [], sentences = [] } = view.state.field(notes).review ?? {};
  const top = Math.min(...headings.map((heading) => heading.level));
  const hasPreface = sentences[0]?.from < headings[0]?.from;
  const starts = [...(hasPreface ? [{ from: 0, title: words.beginning, level: top }] : []), ...headings];
  return starts.map(({ from, title, level }, index) => {
    return { title, depth: level - top, from, to: starts[index + 1]?.from ?? view.state.doc.length + 1 };
  });
}

export function showOutline() {
  const [findings, steps] = [openFindings(view.state), stepsToRead(view.state)];
  const counted = sections().map((section) => ({
    ...section,
    findings: findings.filter(within(section)).length,
    weak: steps.filter(within(section)).filter(isWeak).length,
    others: steps.filter(within(section)).filter(isOther).length,
  }));
  fill("outline", counted, row);
  markHere("outline", counted.findIndex((section) => within(section)(view.state.selection.main)));
  $("no-outline").hidden = counted.length > 0;
  $("outline-key").hidden = !counted.length;
}

function row(section) {
  const counter = (count, kind, label, chooseNext, isCounted = () => true) => {
    if (!count) return element("span", {});
    const isMeant = (place) => within(section)(place) && isCounted(place);
    const made = button(String(count), `count ${kind}`, () => chooseNext(view, false, isMeant));
    return Object.assign(made, { title: label, ariaLabel: label });
  };
  const title = button(section.title, "section", () => goTo(view, section.from));
  title.style.setProperty("--depth", section.depth);
  return element(
    "li",
    {},
    title,
    counter(section.findings, "of-findings", words.findingCount(section.findings), chooseNextFinding),
    counter(section.weak, "of-links", words.weakCount(section.weak), chooseNextWeakLink, isWeak),
    counter(section.others, "of-steps", words.stepCount(section.others), chooseNextWeakLink, isOther),
  );
}
