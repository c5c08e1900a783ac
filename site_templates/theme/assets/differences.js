// The parts of the Compare page that set two connectives' usage against each other.
"use strict";

// The typical words that only one of the two has, and the traits in which they differ most.
function showDifferences(a, b) {
  const [TRAITS, LEAST_GAP] = [8, 0.03];
  for (const row of document.querySelectorAll("#words tr")) {
    const [ours, theirs] = [a, b].map((side) => side.words[row.dataset.clause]);
    const own = [ours.filter((word) => !theirs.includes(word)), theirs.filter((word) => !ours.includes(word))];
    row.querySelectorAll("td i").forEach((cell, n) => (cell.textContent = own[n].join(", ")));
    row.hidden = !own.flat().length;
  }

  // Cohen's h, by which 2% against 10% is a larger difference than 42% against 50%.
  const angle = (share) => Math.asin(Math.sqrt(Math.min(share, 1)));
  const effect = (name) => Math.abs(angle(a.traits[name]) - angle(b.traits[name]));
  const traits = Object.keys(a.traits)
    .filter((name) => Math.abs(a.traits[name] - b.traits[name]) >= LEAST_GAP)
    .sort((one, other) => effect(other) - effect(one))
    .slice(0, TRAITS);
  const rowOf = (name) => {
    const row = document.getElementById("trait").content.firstElementChild.cloneNode(true);
    row.cells[0].textContent = name;
    [a, b].forEach((side, n) => {
      const [bar, figure] = row.cells[n + 1].children;
      bar.style.setProperty("--share", side.traits[name]);
      figure.textContent = `${Math.round(100 * side.traits[name])}%`;
    });
    return row;
  };
  document.getElementById("traits").replaceChildren(...traits.map(rowOf));
  const section = document.getElementById("differences");
  section.hidden = !section.querySelector("tbody tr:not([hidden])");
}

// How many passages of `own` accept `other`, with some that do and some that do not.
function showTrials(place, own, other) {
  const tried = own.pieces.querySelector(`[data-substitute="${CSS.escape(other.slug)}"]`)?.cloneNode(true);
  place.querySelector("[data-tally]").replaceChildren(...(tried?.firstElementChild.childNodes ?? []));
  place.querySelector("ul").replaceChildren(...(tried?.lastElementChild.children ?? []));
  place.querySelector(".unknown").hidden = Boolean(tried);
}
