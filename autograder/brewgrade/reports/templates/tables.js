// Sorting and searching for the table of students. Without this the page is still whole.
const plain = (text) => text.normalize("NFD").replace(/\p{Mark}/gu, "").toLowerCase();
const collator = new Intl.Collator(undefined, { numeric: true });

function sortRows(table, heading) {
  const ascending = heading.getAttribute("aria-sort") !== "ascending";
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const column = heading.cellIndex;
  const sign = ascending ? 1 : -1;
  const entries = [...table.tBodies[0].rows].map((row) => {
    const text = row.cells[column].textContent;
    return { row, text, number: column ? parseFloat(text) : NaN };
  });
  // A score that is not known comes last either way: it is not a zero.
  entries.sort((a, b) =>
    isNaN(a.number) - isNaN(b.number) ||
    sign * (isNaN(a.number) ? collator.compare(a.text, b.text) : a.number - b.number));
  table.tBodies[0].append(...entries.map((entry) => entry.row));
}

function makeSortable(table) {
  for (const heading of table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sortRows(table, heading));
    heading.append(button);
  }
}

function makeSearchable(table, box) {
  const rows = [...table.tBodies[0].rows];
  const names = new Map(rows.map((row) => [row, plain(row.dataset.names)]));
  const shown = () => rows.filter((row) => !row.hidden);
  const filter = () => {
    const words = plain(box.value).split(/[\s,]+/);
    for (const row of rows) row.hidden = !words.every((word) => names.get(row).includes(word));
    const hint = shown().length === 1 ? ". Enter opens it." : "";
    document.getElementById("found").textContent =
      box.value ? `${shown().length} of ${rows.length} shown${hint}` : "";
  };
  box.addEventListener("input", filter);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && shown().length === 1) shown()[0].querySelector("a").click();
  });
  addEventListener("pageshow", filter); // Going back refills the box without an input event.
  box.closest(".finder").hidden = false;
}

const table = document.getElementById("class");
if (table) {
  makeSortable(table);
  makeSearchable(table, document.getElementById("find"));
}

// Paper cannot be unfolded.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll(".unfold details:not([open])")];
  for (const details of folded) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of folded) details.open = false;
});
