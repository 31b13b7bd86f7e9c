// What stands beside the text.

import { choose, goTo, setDismissed } from "./actions.js";
import { button, element, findingCard, suggestionCard } from "./cards.js";
import { chainAtCursor, notes, openFindings } from "./state.js";
import { figure, words } from "./words.js";

export const $ = (id) => document.getElementById(id);

const shown = new Map();

// Elements are only rebuilt when their content changes, or they would lose the focus.
function fill(id, content, build) {
  const signature = JSON.stringify(content);
  if (shown.get(id) !== signature) $(id).replaceChildren(...content.map(build));
  shown.set(id, signature);
}

export function showPanel(view) {
  const { review } = view.state.field(notes);
  showScore(review);
  showLinks(view.state);
  showChain(view);
  showFindings(view);
  showSuggestions(view);
  $("entity").hidden = $("notes").hidden = !review?.sentences.length;
}

function showScore(review) {
  const score = review?.score ?? null;
  $("score").textContent = score === null ? "–" : figure(score);
  $("verdict").textContent = review?.verdict ?? "";
  $("reading").className = review?.verdict_code ?? "none";
  $("scale").style.setProperty("--score", score ?? 0);
  $("scale").className = $("reading").className;
  const warnings = review?.warnings.map((w) => words.warnings(review)[w.code] ?? w.message) ?? [];
  fill("warnings", [...new Set(warnings)], (message) => element("li", {}, message));
}

function showLinks(state) {
  const { review, link } = state.field(notes);
  const links = review?.links ?? [];
  $("thread").hidden = !links.length;
  fill("links", links, ({ score, is_weak }, index) => {
    const bar = element("i", { title: words.link(index + 1, figure(score)) });
    bar.style.setProperty("--score", score);
    bar.classList.toggle("weak", is_weak);
    return bar;
  });
  [...$("links").children].forEach((bar, index) => bar.classList.toggle("here", index === link));
  const chosen = links[link];
  const remarks = chosen && [
    words.link(link + 1, figure(chosen.score)) + (chosen.is_weak ? ` (${words.weak})` : ""),
    ...chosen.entities.map((index) => review.entities[index].name),
  ];
  $("link").textContent = remarks ? remarks.join(" · ") : words.pickLink;
  Object.assign($("links"), {
    className: links.length > 60 ? "dense" : "",
    ariaValueMax: links.length,
    ariaValueNow: (link ?? 0) + 1,
    ariaValueText: $("link").textContent,
  });
}

function showChain(view) {
  const chain = chainAtCursor(view.state);
  $("no-chain").hidden = chain.length > 0;
  fill(
    "chain",
    chain.map(({ from, to }) => [from, view.state.sliceDoc(from, to)]),
    ([from, text]) => element("li", { lang: "de" }, button(text, "", () => goTo(view, from))),
  );
}

function showFindings(view) {
  const { review, chosen } = view.state.field(notes);
  const findings = openFindings(view.state);
  const content = findings.map(({ key, title, message, replacements, from, to }) => {
    return { key, title, message, replacements, quote: view.state.sliceDoc(from, to) };
  });
  fill("findings", content, (finding) => {
    const heading = button(finding.title, "heading", () => choose(view, finding.key));
    heading.append(element("q", { lang: "de" }, finding.quote));
    return element("li", {}, findingCard(view, finding, heading));
  });
  findings.forEach(({ key }, index) => {
    $("findings").children[index].classList.toggle("here", key === chosen);
  });
  const dismissed = (review?.findings.length ?? 0) - findings.length;
  $("count").textContent = findings.length || "";
  $("no-findings").hidden = findings.length > 0;
  $("restore").hidden = !dismissed;
  $("restore").textContent = words.restore(dismissed);
}

function showSuggestions(view) {
  const { suggestions, previewed } = view.state.field(notes);
  $("moves").hidden = !suggestions.length;
  fill("suggestions", suggestions, (found) => element("li", {}, suggestionCard(view, found)));
  $("suggestions").querySelectorAll(".preview").forEach((toggle, index) => {
    toggle.ariaPressed = suggestions[index] === previewed;
  });
}

export function connectPanel(view) {
  const chooseLink = (index) => {
    const { links, sentences } = view.state.field(notes).review;
    const link = Math.max(0, Math.min(index, links.length - 1));
    goTo(view, sentences[link + 1].from, { link });
  };
  $("links").onclick = ({ target }) => {
    if (target !== $("links")) chooseLink([...$("links").children].indexOf(target));
  };
  $("links").onkeydown = (event) => {
    const link = view.state.field(notes).link ?? -1;
    const next = { ArrowLeft: link - 1, ArrowRight: link + 1, Home: 0, End: Infinity }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    chooseLink(next);
  };
  $("restore").onclick = () => setDismissed(view, []);
}
