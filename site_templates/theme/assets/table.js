// Sorts and filters the table #rows by its rows' data attributes, or else filters the items that
// have `data-row`. The state lives in the address, and each change is a step that Back undoes.
"use strict";

(() => {
  const form = document.getElementById("filters");
  const table = document.getElementById("rows");
  const note = document.getElementById("ignored");
  const rows = [...(table?.tBodies[0].rows ?? document.querySelectorAll("[data-row]"))];
  const controls = [...form.elements].filter((control) => control.name);
  const headers = [...(table?.querySelectorAll("th[data-sort]") ?? [])];
  const isBox = (control) => control.type === "checkbox";
  let sort = ""; // a column's name, after "-" for descending
  let typing = null; // the field whose keystrokes make up the current step

  // A keyboard's quotes, dashes and spaces match a printer's, and "if...then" matches "if ... then".
  const plain = (text) =>
    text.normalize("NFKC").toLowerCase().replace(/[‘’ʼ]/g, "'").replace(/[“”]/g, '"')
      .replace(/[‐–—-]+/g, "-").replace(/(\s|\.{3})+/g, " ").trim();

  // A row's running text, and apart from it each other thing by which the row can be found.
  function searchable(row) {
    const running = [...row.querySelectorAll("[data-text]")].map((cell) => cell.textContent).join("");
    const others = [...row.querySelectorAll(".source")].map((cell) => cell.textContent);
    return [running, ...others, ...JSON.parse(row.dataset.spellings ?? "[]")].map(plain);
  }

  function passes(row, { name, value, dataset }) {
    if (dataset.match === "text") return searchable(row).some((text) => text.includes(plain(value)));
    const own = row.dataset[name];
    if (dataset.match === "among") return own.split("|").includes(value);
    return dataset.match === "least" ? own !== "" && Number(own) >= Number(value) : own === value;
  }

  const inForce = () => controls.filter((control) => (isBox(control) ? control.checked : control.value));
  const sortedBy = (order) => headers.find((header) => header.dataset.sort === order.replace(/^-/, ""));

  function sorted() {
    const sign = sort.startsWith("-") ? -1 : 1;
    const header = sortedBy(sort);
    for (const other of headers) other.removeAttribute("aria-sort");
    if (!header) return rows;
    header.ariaSort = sign > 0 ? "ascending" : "descending";
    const compare = header.matches(".number") ? (a, b) => a - b : (a, b) => a.localeCompare(b);
    return [...rows].sort((first, second) => {
      const [a, b] = [first, second].map((row) => row.dataset[header.dataset.sort]);
      return !a - !b || sign * compare(a, b); // unknown values come last either way
    });
  }

  // A row must pass every filter, and passes a set of boxes if it passes any that is ticked.
  function show(ignored = []) {
    const set = inForce();
    const kept = (row) => set.every(({ name }) => set.some((one) => one.name === name && passes(row, one)));
    for (const row of rows) row.hidden = !kept(row);
    table?.tBodies[0].append(...sorted());
    const shown = rows.filter((row) => !row.hidden);
    form.querySelector("output").value = new Set(shown.map((row) => row.dataset.row ?? row)).size;
    for (const count of document.querySelectorAll("[data-count]")) {
      count.textContent = shown.filter((row) => row.parentElement.id === count.dataset.count).length;
    }
    form.dispatchEvent(new Event("filtered"));
    if (!note) return;
    note.hidden = !ignored.length;
    note.querySelector("span").textContent = ignored.map(([name, value]) => `“${name}=${value}”`).join(", ");
  }

  function changed(field = null) {
    const state = new URLSearchParams(inForce().map(({ name, value }) => [name, value]));
    if (sort) state.set("sort", sort);
    const address = Object.assign(new URL(location), { search: state });
    if (address.href !== location.href) {
      history[field && field === typing ? "replaceState" : "pushState"](null, "", address);
      typing = field;
    }
    show();
  }

  function clear() {
    for (const control of controls) Object.assign(control, isBox(control) ? { checked: false } : { value: "" });
  }

  // Sets the control of this name to this value, and says whether there is one that takes it.
  function apply(name, value) {
    const wanted = value.trim().toLowerCase();
    if (name === "sort") return Boolean(sortedBy(wanted) && (sort = wanted));
    const control = controls.find((one) => one.name === name && (!isBox(one) || one.value === wanted));
    if (!control) return false;
    if (isBox(control)) return (control.checked = true);
    if (control.value || (control.options && ![...control.options].some((one) => one.value === wanted))) return false;
    control.value = control.options ? wanted : value;
    return true;
  }

  function followAddress() {
    [sort, typing] = ["", null];
    clear();
    show([...new URLSearchParams(location.search)].filter(([name, value]) => value && !apply(name, value)));
  }

  for (const header of headers) {
    const name = header.dataset.sort;
    const [usual, other] = header.matches(".number") ? [`-${name}`, name] : [name, `-${name}`];
    const button = Object.assign(document.createElement("button"), { textContent: header.textContent });
    button.addEventListener("click", () => {
      sort = sort === usual ? other : usual;
      changed();
    });
    header.replaceChildren(button);
  }
  form.addEventListener("input", ({ target }) => changed(target.dataset.match === "text" ? target : null));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => {
    clear();
    changed();
  });
  addEventListener("popstate", followAddress);

  // Whatever the reader entered before this script arrived is added to what the address asks for.
  const early = inForce().map((control) => [control, isBox(control) ? { checked: true } : { value: control.value }]);
  if (location.search) followAddress();
  for (const [control, entered] of early) Object.assign(control, entered);
  if (early.length) changed();
})();
