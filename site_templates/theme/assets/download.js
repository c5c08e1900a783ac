// Downloads the rows on show, with the very cells that connectives.csv has for them.
"use strict";

document.getElementById("download").addEventListener("click", () => {
  const src = `${document.body.dataset.root}assets/rows.js`;
  document.head.append(Object.assign(document.createElement("script"), { src }));
});

addEventListener("rows", ({ detail: { header, rows } }) => {
  const quoted = (cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const shown = [...document.querySelectorAll("#rows tbody tr:not([hidden])")];
  const lines = [header, ...shown.map((row) => rows[row.dataset.slug])];
  const file = new Blob(lines.map((cells) => `${cells.map(quoted).join(",")}\n`), { type: "text/csv" });
  const link = { href: URL.createObjectURL(file), download: "connectives.csv" };
  Object.assign(document.createElement("a"), link).click();
});
