// Readies a concordance's rows, marks what the search found, and downloads the lines on show.
// Filtering, sorting and the address are table.js's.
"use strict";

(() => {
  const [form, table, whole] = ["filters", "rows", "whole"].map((id) => document.getElementById(id));
  const shown = () => [...table.tBodies[0].rows].filter((row) => !row.hidden);
  const ALIKE = ["'‘’ʼ", '"“”', "‐–—-"];
  const NEAR = 80; // characters on each side of the keyword, in which to find the words to sort by

  // Gives each row the values that table.js filters and sorts by, which the page states once for each source.
  const { credits, sources } = JSON.parse(document.getElementById("sources").textContent);
  const facets = [...form.querySelectorAll("[data-group]")].map(({ name, options }) => [name, [...options].map(({ value }) => value)]);
  const links = new Map(); // by the source's number
  const words = (text) => text.toLowerCase().match(/[\p{L}\p{N}_'’]+/gu) ?? [];
  [...table.tBodies[0].rows].forEach((row, n) => {
    const [left, , right, sense, credit] = row.cells;
    const [year, author, ...places] = sources[credits[n]];
    row.tabIndex = -1;
    Object.assign(row.dataset, Object.fromEntries(facets.map(([name, groups], at) => [name, groups[places[at]]])), {
      left: words(left.textContent.slice(-NEAR)).reverse().slice(0, 3).join(" "),
      right: words(right.textContent.slice(0, NEAR)).slice(0, 3).join(" "),
      sense: sense.dataset.sense ?? sense.textContent,
      source: [year, credit.textContent, author].join(" ").trim(),
      year: year ?? "",
      credit: credits[n],
    });
    if (year) credit.dataset.year = year;
    if (author && !credit.textContent.includes(author)) credit.dataset.author = author;
    const link = links.get(credits[n]);
    if (credit.firstElementChild) links.set(credits[n], credit.firstElementChild);
    else if (link) credit.replaceChildren(link.cloneNode(true), credit.textContent.slice(link.textContent.length));
  });

  // What was typed, with any quotes, dashes and spaces, as table.js reads it.
  function pattern(typed) {
    const one = (character) => {
      const alike = ALIKE.find((set) => set.includes(character));
      return alike ? `[${alike}]+` : character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
    };
    const words = typed.split(/\s|\.{3}|…/).filter(Boolean);
    return words.length ? new RegExp(words.map((word) => [...word].map(one).join("")).join("(?:\\s|\\.{3}|…)+"), "giu") : null;
  }

  // A match may run on from one cell to the next, so each text node gets its own part of it.
  function mark(row, sought) {
    const nodes = [];
    for (const cell of [...row.cells].slice(0, 3)) {
      const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) nodes.push(walker.currentNode);
    }
    const matches = [...nodes.map((node) => node.data).join("").matchAll(sought)].reverse();
    let offset = 0;
    for (const node of nodes) {
      const length = node.length;
      for (const match of matches) {
        const [start, end] = [Math.max(match.index - offset, 0), Math.min(match.index + match[0].length - offset, length)];
        if (start >= end) continue;
        const [part, marked] = [node.splitText(start), Object.assign(document.createElement("mark"), { className: "match" })];
        part.splitText(end - start);
        part.replaceWith(marked);
        marked.append(part);
      }
      offset += length;
    }
  }

  // Lines are shown whole during a search, so that no match is cut off.
  function present() {
    for (const marked of table.querySelectorAll(".match")) {
      const parent = marked.parentNode;
      marked.replaceWith(...marked.childNodes);
      parent.normalize();
    }
    const sought = pattern(form.elements.text.value);
    if (sought) for (const row of shown()) mark(row, sought);
    table.classList.toggle("whole", Boolean(sought) || whole.ariaPressed === "true");
  }
  form.addEventListener("filtered", present);
  whole.addEventListener("click", () => {
    whole.ariaPressed = String(whole.ariaPressed !== "true");
    present();
  });
  present();
  if (location.hash === "#counts") document.getElementById("counts")?.closest("details").setAttribute("open", "");

  // The rows of concordance.csv. As there, an apostrophe keeps a spreadsheet from running "=1+1".
  document.getElementById("download").addEventListener("click", () => {
    document.head.append(Object.assign(document.createElement("script"), { src: `${document.body.dataset.root}assets/credits.js` }));
  });
  addEventListener("credits", ({ detail: [header, ...endings] }) => {
    const guarded = (cell) => (/^'*(\s*[=+\-@]|[\t\n])/.test(cell) ? `'${cell}` : cell);
    const quoted = (cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
    const lines = shown().map(({ cells, dataset }) => {
      const [left, keyword, right, sense, , id] = [...cells].map((cell) => cell.textContent);
      const basis = cells[3].classList[1] ?? (sense && "predicted");
      const own = [table.dataset.form, id.trim(), left.trimEnd(), keyword, right.trimStart(), dataset.sense, basis];
      return [...own.map(guarded).map(quoted), endings[dataset.credit]].join(",");
    });
    const href = URL.createObjectURL(new Blob([header, ...lines], { type: "text/csv" }));
    const filters = words([...new FormData(form)].filter(([, value]) => value).join(" ")).join("-").slice(0, 100);
    Object.assign(document.createElement("a"), { href, download: `${table.dataset.file}${filters && "-"}${filters}.csv` }).click();
  });
})();
