// The steps from sentence to sentence: a bar for each, and a list of the weak ones.

import { $, button, element, fill, markHere } from "../dom.js";
import { chooseLink } from "../text/actions.js";
import { linkCard } from "../text/cards.js";
import { view } from "../text/editor.js";
import { notes, weakLinks } from "../text/notes.js";
import { words } from "../words/index.js";
import { showCount } from "./tabs.js";

const MOST_WIDE_BARS = 60;
const QUOTED = 80;

export function showLinks() {
  const { review, link } = view.state.field(notes);
  showBars(review?.links ?? [], link);
  const weak = weakLinks(view.state)
    .sort((a, b) => a.score - b.score)
    .map(({ from, to, ...rest }) => ({ ...rest, quote: view.state.sliceDoc(from, Math.min(to, from + QUOTED)) }));
  fill("weak-links", weak, (found) => {
    const heading = button(words.linkTitle(found), "heading", () => chooseLink(view, found.before));
    heading.append(element("q", { lang: "de" }, found.quote));
    return element("li", {}, linkCard(found, heading));
  });
  markHere("weak-links", weak.findIndex(({ before }) => before === link));
  showCount("links-tab", weak.length);
  $("links-caption").textContent = weak.length ? words.weakestFirst : words.noWeakLinks;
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
    className: links.length > MOST_WIDE_BARS ? "dense" : "",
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
