// The panel shows one list at a time. Each tab counts its own, so news shows wherever one looks.

import { $ } from "../dom.js";

const tabs = [...document.querySelectorAll("[role=tab]")];

function select(chosen) {
  for (const tab of tabs) {
    Object.assign(tab, { ariaSelected: tab === chosen, tabIndex: tab === chosen ? 0 : -1 });
    $(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  document.body.dataset.tab = chosen.id;
}

export function showCount(tab, count) {
  $(tab).querySelector(".count").textContent = count || "";
}

export function connectTabs() {
  tabs.forEach((tab, index) => {
    tab.onclick = () => select(tab);
    tab.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (!step) return;
      const next = tabs.at((index + step) % tabs.length);
      select(next);
      next.focus();
    };
  });
  select(tabs[0]);
}
