// A citation's copy buttons, and its address on a site that was built without one.
"use strict";

for (const cite of document.querySelectorAll(".cite")) {
  const status = cite.querySelector("[role=status]");
  const address = location.href.replace(/[?#].*/, "");
  const isFile = location.protocol === "file:";

  // An entry or a meaning is cited by its own address, and the lexicon by the site's.
  for (const gap of cite.querySelectorAll("[data-address]")) {
    const folder = new URL(cite.dataset.cited, address).href;
    gap.querySelector("span").textContent = isFile ? `${folder}index.html` : folder;
    gap.hidden = false;
    cite.querySelector(".local-copy").hidden = !(isFile || ["localhost", "127.0.0.1"].includes(location.hostname));
  }

  for (const button of cite.querySelectorAll("[data-copy]")) {
    button.addEventListener("click", async () => {
      const record = cite.querySelector(button.dataset.copy);
      try {
        await navigator.clipboard.writeText(record.textContent);
        status.textContent = status.dataset.copied;
      } catch {
        // A site served by plain http may not write to the clipboard.
        record.closest("details")?.setAttribute("open", "");
        getSelection().selectAllChildren(record);
        status.textContent = status.dataset.selected;
      }
    });
  }
}
