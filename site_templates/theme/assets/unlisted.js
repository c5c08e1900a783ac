// The table of connectives says why a string that is searched for has no row.
"use strict";

addEventListener("headwords", ({ detail: headwords }) => {
  const form = document.getElementById("filters");
  const note = document.getElementById("unlisted");
  if (!note) return;

  function explain() {
    const excluded = whyUnlisted(form.elements.text.value, headwords);
    Object.assign(note, { textContent: excluded?.text ?? "", hidden: !excluded });
  }

  form.addEventListener("filtered", explain);
  explain();
});
