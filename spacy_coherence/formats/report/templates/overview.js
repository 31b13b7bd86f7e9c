const heads = [...document.querySelectorAll("thead th")];
const body = document.querySelector("tbody");
const names = new Intl.Collator(document.documentElement.lang, { numeric: true });

function sortBy(column, sign = heads[column].getAttribute("aria-sort") === "ascending" ? -1 : 1) {
  for (const head of heads) head.removeAttribute("aria-sort");
  heads[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = [...body.rows].sort((...pair) => {
    const [a, b] = pair.map((row) => row.cells[column].dataset.value);
    // A row without the value comes last either way.
    if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
    return sign * (column ? a - b : names.compare(a, b));
  });
  for (const row of rows) body.append(row);
  // For the way back from a text's page, by its link or by the browser's button.
  sessionStorage.setItem(location.pathname, JSON.stringify([column, sign]));
}
heads.forEach((head, column) => head.addEventListener("click", () => sortBy(column)));

const earlier = JSON.parse(sessionStorage.getItem(location.pathname));
if (heads[earlier?.[0]]) sortBy(...earlier);
