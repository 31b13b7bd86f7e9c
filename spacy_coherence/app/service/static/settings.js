// Which checks run. Only what the writer switched is kept, so the rest follows the server.

import setup from "../editor/setup.js";
import { recall, store } from "./documents/storage.js";
import { $, element } from "./dom.js";
import { language } from "./words/index.js";

export const switches = recall("checks") ?? {};

export const isOn = (check) => switches[check.code] ?? check.is_on;

export function connectSettings(onSwitch) {
  for (const check of setup.checks) {
    const onchange = ({ target }) => {
      switches[check.code] = target.checked;
      store("checks", switches);
      onSwitch();
    };
    const box = element("input", { type: "checkbox", checked: isOn(check), onchange });
    const label = element("span", {}, check.titles[language], check.example && shownExample(check.example));
    $("switches").append(element("li", {}, element("label", {}, box, label)));
  }
  $("show-checks").onclick = () => $("checks").showModal();
}

// The fault stands in square brackets. Of a long example, the words around it are shown.
function shownExample(marked) {
  const [before, fault, after] = marked.split(/[[\]]/);
  const underlined = element("span", { className: "fault" }, fault);
  return element("small", { lang: "de" }, before.replace(/^.+ (?=.{90})/s, "… "), underlined, after.replace(/(?<=.{60}) .+/s, " …"));
}
