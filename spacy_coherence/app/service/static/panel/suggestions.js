// Moves and rewordings that raise the score.

import { $, button, element, fill, once } from "../dom.js";
import { applyEdits, goTo } from "../text/actions.js";
import { view } from "../text/editor.js";
import { notes } from "../text/notes.js";
import { words } from "../words/index.js";
import { showCount } from "./tabs.js";

export function showSuggestions() {
  const { suggestions, search, previewed } = view.state.field(notes);
  fill("suggestions", suggestions ?? [], card);
  $("suggestions").querySelectorAll(".preview").forEach((toggle, index) => {
    toggle.ariaPressed = suggestions[index] === previewed;
  });
  showCount("suggestions-tab", suggestions?.length);
  $("no-suggestions").hidden = suggestions?.length > 0;
  $("no-suggestions").textContent = suggestions ? words.noSuggestions : words.search[search];
}

function card({ message, edits }, index) {
  const preview = button(words.preview, "preview", () => {
    const { suggestions, previewed } = view.state.field(notes);
    const place = edits.findLast((edit) => edit.insert) ?? edits[0];
    goTo(view, place.from, { previewed: previewed === suggestions[index] ? null : suggestions[index] });
  });
  const apply = button(words.apply, "fix", once(() => applyEdits(view, edits)));
  const choices = element("div", { className: "choices" }, apply, preview);
  return element("li", {}, element("div", { className: "card" }, element("p", {}, message), choices));
}
