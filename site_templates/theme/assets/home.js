// What the table of connectives adds to table.js: rows for one sense, the lookup's search, and a download.
"use strict";

(() => {
  const { root } = document.body.dataset;
  const form = document.getElementById("filters");
  const scope = document.getElementById("scope");
  const wholeScope = scope.textContent;
  const columns = [...document.querySelectorAll("#rows thead th")].map((header) => header.dataset.sort);
  const wholeCells = new Map(); // of the rows that now show a sense
  let senseRows;

  // By slug, each sense's columns: [the value that is filtered and sorted, its text, its basis].
  const sensesOf = (row) => (senseRows ??= JSON.parse(document.getElementById("sense-rows").textContent))[row.dataset.slug] ?? [];
  const bySense = () => Boolean(form.elements.sense?.value || form.elements.pdtb?.value);

  filtering.readings = (row) =>
    bySense()
      ? sensesOf(row).map((own) => ({ ...row.dataset, ...Object.fromEntries(Object.entries(own).map(([name, [value]]) => [name, value])), own }))
      : [row.dataset];

  filtering.present = (row, { own }) => {
    if (wholeCells.has(row)) row.replaceChildren(...wholeCells.get(row));
    wholeCells.delete(row);
    if (!own) return;
    wholeCells.set(row, [...row.cells]);
    row.replaceChildren(...[...row.cells].map((cell, n) => {
      const [value, text = value, basis] = own[columns[n]] ?? [];
      if (value === undefined) return cell;
      const className = basis ? `marked ${basis}` : cell.matches(".number") ? "number" : "";
      return Object.assign(document.createElement("td"), { textContent: text || "–", className });
    }));
    const headword = row.cells[0].cloneNode(true);
    headword.firstElementChild.hash = own.id[0];
    row.cells[0].replaceWith(headword);
  };

  addEventListener("headwords", ({ detail: headwords }) => {
    const note = document.getElementById("unlisted");
    function explain() {
      const typed = form.elements.text.value;
      const { text, matches } = lookUp(typed, headwords);
      const topics = matches.filter(({ about, exact }) => about && exact);
      const listed = [...document.querySelectorAll("#rows tbody tr:not([hidden]) th")].some((cell) => cell.textContent.includes(typed.trim()));
      note.replaceChildren(listed ? "" : text, ...topics.flatMap(({ form: name, path }) => [
        " ", Object.assign(document.createElement("a"), { href: root + path, textContent: `See “${name}”.` }),
      ]));
      note.hidden = !note.textContent;
    }
    form.addEventListener("filtered", explain);
    if (form.elements.text.value) explain();
  });

  const describe = () => (scope.textContent = bySense() ? scope.dataset.sense : wholeScope);
  form.addEventListener("filtered", describe);

  // The download has the very cells that connectives.csv has for the rows on show.
  document.getElementById("download").addEventListener("click", () => {
    document.head.append(Object.assign(document.createElement("script"), { src: `${root}assets/rows.js` }));
  });
  addEventListener("rows", ({ detail: { header, rows } }) => {
    const quoted = (cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
    const shown = [...document.querySelectorAll("#rows tbody tr:not([hidden])")];
    const lines = [header, ...shown.map((row) => rows[row.dataset.slug])];
    const file = new Blob(lines.map((cells) => `${cells.map(quoted).join(",")}\n`), { type: "text/csv" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "connectives.csv" }).click();
  });

  if (bySense()) filtering.show();
  // A filtered address is about the table, which on a phone lies far below the introduction.
  if (location.search && !location.hash && !scrollY) document.getElementById("connectives").scrollIntoView();
})();
