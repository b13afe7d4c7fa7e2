"use strict";

// Laying out thousands of rows would make every keystroke slow.
const STEP = 100;
const [search, kind, matches, more] = ["search", "kind", "matches", "more"].map((id) => document.getElementById(id));
const rows = Array.from(document.querySelectorAll("#values tbody tr"), (row) => ({
  row,
  kind: row.cells[0].textContent,
  text: Array.from(row.cells, (cell) => cell.textContent).join("\n").toLowerCase(),
}));
let limit = STEP;

function filter(newLimit) {
  limit = newLimit;
  const words = search.value.toLowerCase().split(/\s+/);
  let found = 0;
  for (const entry of rows) {
    const fits = (!kind.value || entry.kind === kind.value) && words.every((word) => entry.text.includes(word));
    entry.row.hidden = !fits || ++found > limit;
  }
  matches.textContent = `${found.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
  more.hidden = found <= limit;
}

search.addEventListener("input", () => filter(STEP));
kind.addEventListener("change", () => filter(STEP));
more.addEventListener("click", () => filter(limit * 4));
filter(STEP);

for (const button of document.querySelectorAll(".copy button")) {
  button.addEventListener("click", async () => {
    const source = button.previousElementSibling;
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(source);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}
