// Messages above the text. Each topic has its own, so that none wipes out another.

import { $, button, element } from "./dom.js";
import { words } from "./words/index.js";

const notices = new Map();

// `action` is a label and what it does. A lasting notice goes only with its cause.
export function say(topic, text, { isProblem = true, isLasting = false, action } = {}) {
  if (isLasting && notices.get(topic)?.querySelector("p").firstChild.data === text) return;
  unsay(topic);
  const close = Object.assign(button("×", "plain close", () => unsay(topic)), { ariaLabel: words.close });
  const notice = element(
    "div",
    { className: isProblem ? "notice problem" : "notice", role: isProblem ? "alert" : "note" },
    element("p", {}, text, action && button(action.label, "", action.run)),
    !isLasting && close,
  );
  notices.set(topic, notice);
  $("notices").prepend(notice);
}

export function unsay(topic) {
  notices.get(topic)?.remove();
  notices.delete(topic);
}
