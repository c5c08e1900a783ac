// The lookup box: "/" focuses it, the arrow keys choose a match, and Enter opens it.
"use strict";

addEventListener("headwords", ({ detail: headwords }) => {
  const SHOWN = 10;
  const input = document.getElementById("lookup");
  const list = document.getElementById("lookup-matches");
  const none = document.getElementById("lookup-none");
  let chosen = 0;

  function option({ form, slug, variant }, index) {
    const item = document.createElement("li");
    Object.assign(item, { id: `lookup-match-${index}`, role: "option", textContent: form });
    item.dataset.href = `${document.body.dataset.root}connectives/${slug}/index.html`;
    if (variant) item.append(" ", Object.assign(document.createElement("small"), { textContent: variant }));
    return item;
  }

  function choose(index) {
    const items = [...list.children];
    chosen = (index + items.length) % items.length;
    items.forEach((item, n) => (item.ariaSelected = String(n === chosen)));
    input.setAttribute("aria-activedescendant", items[chosen]?.id ?? "");
  }

  function show(typed) {
    const matches = searchHeadwords(typed, headwords).slice(0, SHOWN);
    list.replaceChildren(...matches.map(option));
    list.hidden = !matches.length;
    input.ariaExpanded = String(!list.hidden);
    none.textContent = typed.trim() && list.hidden ? none.dataset.text : "";
    choose(0);
  }

  const open = (item) => item && location.assign(item.dataset.href);

  input.addEventListener("input", () => show(input.value));
  input.addEventListener("focus", () => show(input.value));
  input.addEventListener("blur", () => show(""));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") show((input.value = ""));
    if (!step) return;
    event.preventDefault();
    choose(chosen + step);
  });
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    open(list.children[chosen]);
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or blur empties the list
  list.addEventListener("click", (event) => open(event.target.closest("li")));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
  if (document.activeElement === input) show(input.value);
});
