// The steps from sentence to sentence: a bar for each, and a list of those to read again.

import { $, button, element, fill, markHere } from "../dom.js";
import { chooseLink } from "../text/actions.js";
import { linkCard } from "../text/cards.js";
import { view } from "../text/editor.js";
import { notes, stepsToRead, suggestionAt, weakLinks } from "../text/notes.js";
import { words } from "../words/index.js";
import { showCount } from "./tabs.js";

const QUOTED = 80;

export function showLinks() {
  const { review, link } = view.state.field(notes);
  showBars(review?.links ?? [], link);
  const steps = stepsToRead(view.state)
    .toSorted((a, b) => (a.kind === "split") - (b.kind === "split") || a.score - b.score)
    .map(({ from, to, ...step }) => ({
      ...step,
      quote: view.state.sliceDoc(from, Math.min(to, from + QUOTED)),
      suggestion: suggestionAt(view.state, step),
    }));
  fill("weak-links", steps, (step) => {
    const heading = button(words.linkTitle(step), "heading", () => chooseLink(view, step.before));
    heading.append(element("q", { lang: "de" }, step.quote));
    return element("li", {}, linkCard(view, step, heading));
  });
  markHere("weak-links", steps.findIndex(({ before }) => before === link));
  const count = weakLinks(view.state).length;
  showCount("links-tab", count);
  const none = review?.isStale ? words.checking : steps.length ? words.noneIsWeak : words.noWeakLinks;
  $("links-caption").textContent = count ? words.weakestFirst : none;
}

function showBars(links, chosen) {
  const plain = links.map(({ before, score, is_weak }) => ({ before, score, is_weak }));
  fill("links", plain, (link) => {
    const bar = element("i", { title: words.linkTitle(link), className: link.is_weak ? "weak" : "" });
    bar.style.setProperty("--score", link.score);
    bar.onclick = () => chooseLink(view, link.before);
    return bar;
  });
  markHere("links", chosen);
  Object.assign($("links"), {
    hidden: !links.length,
    ariaValueMax: links.length,
    ariaValueNow: (chosen ?? 0) + 1,
    ariaValueText: links[chosen] ? words.linkTitle(links[chosen]) : null,
  });
}

export function connectLinks() {
  $("links").onkeydown = (event) => {
    const { review, link } = view.state.field(notes);
    const [here, last] = [link ?? -1, review.links.length - 1];
    const next = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: last }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    chooseLink(view, Math.max(0, Math.min(next, last)));
  };
}
