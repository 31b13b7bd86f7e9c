const choice = document.getElementById("representation");
function showRepresentation() {
  for (const cell of document.querySelectorAll("[data-symbols]")) {
    cell.textContent = cell.dataset.symbols.split("|")[choice.selectedIndex];
  }
  document.querySelectorAll(".key").forEach((key, index) => (key.hidden = index !== choice.selectedIndex));
}
choice.addEventListener("change", showRepresentation);
// A browser may restore the choice on reload.
addEventListener("pageshow", showRepresentation);

function light(event) {
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
  // A token lists its innermost mention last.
  const entity = event.target.closest("[data-e]")?.dataset.e.split(" ").pop();
  if (entity === undefined) return;
  for (const element of document.querySelectorAll(`[data-e~="${entity}"]`)) element.classList.add("lit");
}
for (const kind of ["mouseover", "focusin", "click"]) document.body.addEventListener(kind, light);
