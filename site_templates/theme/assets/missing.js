// The 404 page: why there is no such entry, and the entries and pages whose names are nearest.
"use strict";

addEventListener("headwords", ({ detail: headwords }) => {
  const SHOWN = 5;
  const pages = [...document.querySelectorAll("nav a")].map((link) => [link.textContent, link.href, []]);
  const top = new URL(document.body.dataset.root, document.baseURI).pathname;
  const path = location.pathname.replace(top, "/").replace(/(index)?\.html?$/, "");
  // Unlike decodeURIComponent, this decodes even a malformed address.
  const steps = new URLSearchParams(`path=${path.replaceAll("&", "%26")}`).get("path").split("/");
  steps.reverse();
  const entry = steps[steps.indexOf("connectives") - 1] ?? steps.find(Boolean) ?? "";
  const { text, excluded } = lookUp(entry, headwords);
  const near = (step) => [...searchHeadwords(step, pages), ...lookUp(step, headwords).matches.filter(({ about }) => about !== "Topic")];
  const names = new Map(steps.flatMap(near).map(({ form, slug, path }) => [path ? document.body.dataset.root + path : slug, form]));

  const note = document.getElementById("unlisted");
  if (note && excluded) Object.assign(note, { textContent: text, hidden: false });

  const place = document.getElementById("nearest");
  for (const [href, textContent] of [...names].slice(0, SHOWN)) {
    const item = place.querySelector("ul").appendChild(document.createElement("li"));
    item.append(Object.assign(document.createElement("a"), { href, textContent }));
  }
  place.hidden = !names.size;
});
