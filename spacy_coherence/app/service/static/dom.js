// Making elements. Text only ever enters the page as text.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (label, className, onclick) => element("button", { className, onclick }, label);

// The second click of a double click would hit whatever has taken the button's place.
export const once = (run) => (event) => {
  if (event.detail < 2) run();
};

const shown = new Map();

// Elements are only rebuilt when their content changes, or they would lose the focus.
export function fill(id, content, build) {
  const signature = JSON.stringify(content);
  if (shown.get(id) !== signature) $(id).replaceChildren(...content.map(build));
  shown.set(id, signature);
}

// Marks one child of a list, and brings it into view when it is newly marked.
export function markHere(id, index) {
  [...$(id).children].forEach((child, rank) => {
    if (rank === index && !child.classList.contains("here")) child.scrollIntoView({ block: "nearest" });
    child.classList.toggle("here", rank === index);
  });
}
