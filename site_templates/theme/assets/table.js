// Sorts and filters the table #rows by its rows' data attributes, or else filters the items that
// have `data-slug`. The state lives in the address, and each change is a step that Back undoes.
"use strict";

// A page's own script may replace `readings`, which gives the sets of values by any of which a row
// may pass the filters, and `present`, which is told the one by which it did.
const filtering = (() => {
  const form = document.getElementById("filters");
  const table = document.getElementById("rows");
  const note = document.getElementById("ignored");
  const rows = [...(table?.tBodies[0].rows ?? document.querySelectorAll("[data-slug]"))];
  const controls = [...form.elements].filter((control) => control.name);
  const headers = [...(table?.querySelectorAll("th[data-sort]") ?? [])];
  const isBox = (control) => control.type === "checkbox";
  const onward = [...document.querySelectorAll("a[data-keeps-filters]")].map((link) => [link, new URLSearchParams(link.search)]);
  const filtering = { readings: (row) => [row.dataset], present() {}, show };
  let ignored = []; // the parts of the address that no control takes
  let placed = rows; // in their present order
  let sort = ""; // a column's name, after "-" for descending
  let typing = null; // the field whose keystrokes make up the current step

  // A keyboard's quotes, dashes and spaces match a printer's, and "if...then" matches "if ... then".
  const plain = (text) =>
    text.normalize("NFKC").toLowerCase().replace(/[‘’ʼ]/g, "'").replace(/[“”]/g, '"')
      .replace(/[‐–—-]+/g, "-").replace(/(\s|\.{3})+/g, " ").trim();

  // A row is found by the text that has `data-text`, or whose column has. Not by its labels or its credit.
  const textColumns = [...(table?.querySelectorAll("thead [data-text]") ?? [])].map((header) => header.cellIndex);
  const texts = new Map();
  function searchable(row) {
    if (!texts.has(row)) {
      const parts = [...textColumns.map((column) => row.cells[column]), ...row.querySelectorAll("[data-text]")];
      texts.set(row, plain(parts.map((part) => part.textContent).join("")));
    }
    return texts.get(row);
  }

  // The slugs that the lookup finds for what was typed. A row that has a slug is found by that too.
  let [headwords, asked, found] = [[], null, new Set()];
  function lookedUp(typed) {
    if (typed !== asked) [asked, found] = [typed, new Set(lookUp(typed, headwords).near.map(({ slug }) => slug))];
    return found;
  }
  addEventListener("headwords", ({ detail }) => {
    [headwords, asked] = [detail, null];
    if (form.elements.text?.value) show();
  });

  // The other kinds of `data-match`. A control tests the value of its own name, or that in its `data-of`.
  const MATCHES = {
    same: (own, value) => own === value,
    among: (own, value) => own.split("|").includes(value),
    least: (own, value) => own !== "" && Number(own) >= Number(value),
    most: (own, value) => own !== "" && Number(own) <= Number(value),
    words: (own, value) => plain(value).split(" ").every((word) => plain(own).includes(word)),
  };

  function passes(row, reading, { name, value, dataset }) {
    if (dataset.match === "text") {
      return (reading.slug && lookedUp(value).has(reading.slug)) || searchable(row).includes(plain(value));
    }
    return MATCHES[dataset.match ?? "same"](reading[dataset.of ?? name], value);
  }

  const inForce = () => controls.filter((control) => (isBox(control) ? control.checked : control.value));
  const sortedBy = (order) => headers.find((header) => header.dataset.sort === order.replace(/^-/, ""));

  function sorted(readings) {
    const sign = sort.startsWith("-") ? -1 : 1;
    const header = sortedBy(sort);
    for (const other of headers) other.removeAttribute("aria-sort");
    if (!header) return rows;
    header.ariaSort = sign > 0 ? "ascending" : "descending";
    const compare = header.matches(".number") ? (a, b) => a - b : (a, b) => a.localeCompare(b);
    return [...rows].sort((first, second) => {
      const [a, b] = [first, second].map((row) => (readings.get(row) ?? row.dataset)[header.dataset.sort]);
      return !a - !b || sign * compare(a, b); // unknown values come last either way
    });
  }

  // A row must pass every filter, and passes a set of boxes if it passes any that is ticked.
  function show() {
    const set = inForce();
    const kept = (row) => (reading) => set.every(({ name }) => set.some((one) => one.name === name && passes(row, reading, one)));
    const readings = new Map(rows.map((row) => [row, filtering.readings(row).find(kept(row))]));
    for (const [row, reading] of readings) {
      row.hidden = !reading;
      if (reading) filtering.present(row, reading);
    }
    const order = sorted(readings);
    if (table && order.some((row, n) => row !== placed[n])) table.tBodies[0].append(...(placed = order));
    for (const control of set) control.closest("details")?.setAttribute("open", "");
    for (const [link, own] of onward) {
      const others = set.filter(({ name }) => !own.has(name)).map(({ name, value }) => [name, value]);
      link.search = new URLSearchParams([...own, ...others]);
    }
    const shown = rows.filter((row) => !row.hidden);
    form.querySelector("output").value = new Set(shown.map((row) => row.dataset.slug ?? row)).size;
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
    ignored = [];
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
    return control.value !== ""; // a box for numbers refuses anything else
  }

  function followAddress() {
    [sort, typing] = ["", null];
    clear();
    ignored = [...new URLSearchParams(location.search)].filter(([name, value]) => value && !apply(name, value));
    show();
  }

  for (const header of headers) {
    const name = header.dataset.sort;
    const [usual, other] = header.matches(".number") ? [`-${name}`, name] : [name, `-${name}`];
    const button = Object.assign(document.createElement("button"), { textContent: header.textContent.trim() });
    button.addEventListener("click", () => {
      sort = sort === usual ? other : usual;
      changed();
    });
    header.replaceChildren(button);
  }
  form.addEventListener("input", ({ target }) => changed(target.matches("input:not([type=checkbox])") ? target : null));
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
  return filtering;
})();
