// Sorts and filters the table #rows by its rows' data attributes. The state lives in the address.
"use strict";

(() => {
  const form = document.getElementById("filters");
  const table = document.getElementById("rows");
  const rows = [...table.tBodies[0].rows];
  const controls = [...form.elements].filter((control) => control.name);
  const headers = [...table.querySelectorAll("th[data-sort]")];
  const address = new URLSearchParams(location.search);
  let sort = address.get("sort") ?? ""; // a column's name, after "-" for descending

  function passes(row, { name, value, dataset }) {
    if (dataset.match === "text") {
      const text = [...row.querySelectorAll("[data-text]")].map((cell) => cell.textContent).join("");
      return text.toLowerCase().includes(value.trim().toLowerCase());
    }
    const own = row.dataset[name];
    return dataset.match === "least" ? own !== "" && Number(own) >= Number(value) : own === value;
  }

  function sorted() {
    const sign = sort.startsWith("-") ? -1 : 1;
    const header = headers.find((found) => found.dataset.sort === sort.replace(/^-/, ""));
    for (const other of headers) other.removeAttribute("aria-sort");
    if (!header) return rows;
    header.ariaSort = sign > 0 ? "ascending" : "descending";
    const compare = header.matches(".number") ? (a, b) => a - b : (a, b) => a.localeCompare(b);
    return [...rows].sort((first, second) => {
      const [a, b] = [first, second].map((row) => row.dataset[header.dataset.sort]);
      return !a - !b || sign * compare(a, b); // unknown values come last either way
    });
  }

  function show() {
    const set = controls.filter((control) => control.value);
    for (const row of rows) row.hidden = !set.every((control) => passes(row, control));
    table.tBodies[0].append(...sorted());
    form.querySelector("output").value = rows.filter((row) => !row.hidden).length;
    const state = new URLSearchParams(set.map(({ name, value }) => [name, value]));
    if (sort) state.set("sort", sort);
    history.replaceState(null, "", Object.assign(new URL(location), { search: state }));
  }

  for (const header of headers) {
    const name = header.dataset.sort;
    const [usual, other] = header.matches(".number") ? [`-${name}`, name] : [name, `-${name}`];
    const button = Object.assign(document.createElement("button"), { textContent: header.textContent });
    button.addEventListener("click", () => {
      sort = sort === usual ? other : usual;
      show();
    });
    header.replaceChildren(button);
  }
  for (const control of controls) {
    control.value = address.get(control.name) ?? "";
    if (control.selectedIndex < 0) control.value = "";
  }
  form.addEventListener("input", show);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    for (const control of controls) control.value = "";
    show();
  });
  if (address.size) show();
})();
