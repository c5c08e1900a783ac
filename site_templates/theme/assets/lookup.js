// The lookup box: "/" focuses it, the arrow keys choose a match, and Enter opens it.
"use strict";

// Enter, pressed before the scripts had loaded, brings the words here in the address.
(() => {
  const address = new URL(location);
  if (!address.searchParams.has("lookup")) return;
  Object.assign(document.getElementById("lookup"), { value: address.searchParams.get("lookup") }).focus();
  address.searchParams.delete("lookup");
  history.replaceState(null, "", address);
})();

addEventListener("headwords", ({ detail: headwords }) => {
  const [SHOWN, NONE] = [10, -1];
  const input = document.getElementById("lookup");
  const list = document.getElementById("lookup-matches");
  const none = document.getElementById("lookup-none");
  const links = list.getElementsByTagName("a");
  let chosen = NONE;

  function option({ form, slug, variant }, index) {
    const href = `${document.body.dataset.root}connectives/${slug}/index.html`;
    const link = document.createElement("a");
    Object.assign(link, { id: `lookup-match-${index}`, role: "option", href, tabIndex: -1, textContent: form });
    if (variant) link.append(" ", Object.assign(document.createElement("small"), { textContent: variant }));
    const item = Object.assign(document.createElement("li"), { role: "none" });
    item.append(link);
    return item;
  }

  function choose(index) {
    chosen = index;
    [...links].forEach((link, n) => (link.ariaSelected = String(n === chosen)));
    input.setAttribute("aria-activedescendant", links[chosen]?.id ?? "");
  }

  function show(typed) {
    const excluded = whyUnlisted(typed, headwords);
    const found = [...(excluded?.see ?? []), ...searchHeadwords(typed, headwords)];
    const matches = found.filter(({ slug }, n) => found.findIndex((one) => one.slug === slug) === n).slice(0, SHOWN);
    const sure = !excluded && matches[0]?.sure;
    list.replaceChildren(...matches.map(option));
    list.hidden = !matches.length;
    input.ariaExpanded = String(!list.hidden);
    none.textContent = typed.trim() && !sure ? none.dataset.text : "";
    if (excluded) none.textContent = excluded.text;
    choose(sure ? 0 : NONE);
  }

  input.addEventListener("input", () => show(input.value));
  input.addEventListener("focus", () => show(input.value));
  input.addEventListener("blur", () => show(""));
  input.addEventListener("keydown", (event) => {
    const next = { ArrowDown: chosen + 1, ArrowUp: (chosen > 0 ? chosen : links.length) - 1 }[event.key];
    if (event.key === "Escape") show((input.value = ""));
    if (next === undefined || !links.length) return;
    event.preventDefault();
    choose(next % links.length);
  });
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    links[chosen]?.click();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or blur empties the list
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
  if (document.activeElement === input) show(input.value);
});
