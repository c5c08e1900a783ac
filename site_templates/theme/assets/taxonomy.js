// The taxonomy: a chosen word's arrows light up, and its neighbours are named, to be chosen in turn.
"use strict";

for (const viewer of viewers) {
  const { pane, inputs: [input] } = viewer;
  const panel = document.getElementById("neighbours");
  const { places, arrows } = JSON.parse(document.getElementById("links").textContent);
  // `arrows` has the words of each arrow, in the order in which the arrows are painted.
  const curves = [...pane.querySelectorAll(".step:not(.head, .disputed)")].flatMap((path) => path.getAttribute("d").split(/(?=M)/));
  const lit = pane.querySelector("svg").appendChild(document.createElementNS("http://www.w3.org/2000/svg", "path"));
  lit.classList.add("lit");
  let chosen;

  function choose(form) {
    input.value = form;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const names = (label, nodes) =>
    nodes.length > 0 &&
    make("span", `${label}: `, nodes.map(([form, sense]) => [Object.assign(make("button", make("i", form), sense && ` (${sense})`), { type: "button", value: form }), " "]));

  input.form.addEventListener("found", ({ detail: form }) => {
    chosen = form;
    const own = places[form] ?? [];
    lit.setAttribute("d", curves.filter((_, n) => arrows[n].includes(form)).join(""));
    const near = new Set([form, own, arrows.filter((forms) => forms.includes(form))].flat(Infinity));
    pane.querySelector("g").classList.toggle("dimmed", Boolean(form));
    for (const link of pane.querySelectorAll("a")) link.classList.toggle("near", near.has(link.textContent));
    const lines = own.map(([sense, above, synonyms, below]) => {
      const groups = [names("Above it, more general", above), names("Synonyms", synonyms), names("Below it, more exact", below)];
      const entry = Object.assign(make("a.form", form), { href: viewer.links.get(form).href.baseVal });
      return make("p", make("span", entry, sense && ` (${sense})`), groups, !groups.some(Boolean) && make("span", "Nothing is known always to replace it, or always to be replaced by it."));
    });
    panel.replaceChildren(...lines);
  });

  panel.addEventListener("click", ({ target }) => {
    if (!target.closest("button")) return;
    choose(target.closest("button").value);
    panel.querySelector("a").focus({ preventScroll: true });
  });
  // The first click on a word chooses it, and the second opens its entry.
  pane.addEventListener("click", (event) => {
    const form = event.target.closest("a")?.textContent;
    if (!form || form === chosen || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    choose(form);
  });
}

// The families' figures would double the page, so they come once it has loaded.
addEventListener("load", () => document.head.append(Object.assign(make("script"), { src: `${document.body.dataset.root}assets/families.js` })));
addEventListener("families", ({ detail: figures }) => {
  for (const [name, svg] of Object.entries(figures)) document.getElementById(name).querySelector("svg").innerHTML = svg;
});
