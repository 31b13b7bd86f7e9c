// The mentions of whatever the cursor is on.

import { $, button, element, fill, markHere } from "../dom.js";
import { goTo } from "../text/actions.js";
import { view } from "../text/editor.js";
import { chainAtCursor } from "../text/notes.js";
import { holds } from "../text/ranges.js";

export function showChain() {
  const found = chainAtCursor(view.state);
  const chain = found.length > 1 ? found : [];
  $("entity").hidden = !chain.length;
  $("keys").hidden = chain.length > 0 || !view.state.doc.length;
  fill(
    "chain",
    chain.map(({ from, to }) => [from, view.state.sliceDoc(from, to)]),
    ([from, text]) => element("li", { lang: "de" }, button(text, "", () => goTo(view, from))),
  );
  markHere("chain", chain.findIndex((mention) => holds(mention, view.state.selection.main.head)));
}
