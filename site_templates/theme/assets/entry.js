// An entry: a sense's list of substitutes is filled when it is opened, and a link opens what it names.
"use strict";

addEventListener("headwords", ({ detail: headwords }) => {
  const HEADINGS = {
    always: "Can always, or nearly always, replace it",
    usually: "Can usually replace it",
    sometimes: "Can sometimes replace it",
    "not known": "Not settled: the count is too unsure, or would contradict surer ones",
    "in doubt": "In doubt: predicted never to replace it, but passages go against that",
    never: "Can never replace it",
  };
  const { slug } = document.querySelector(".entry").dataset;
  const names = new Map(headwords.map(([form, other]) => [other, form]));

  function row(own, other, result) {
    const { often, word = often, basis = "predicted", estimate, tried = 0, quoted = [] } = result;
    const details = make("details", make("summary", make("i", names.get(other)), " ", make("small", countOf(result), often === "usually" && word !== often && ", perhaps always")));
    details.dataset.substitute = other;
    details.append(
      make("ul.passages.trials", quoted.map((one) => quotation(own, names.get(other), one))),
      make(
        "p.aside",
        often !== "not known" && [`“${often[0].toUpperCase()}${often.slice(1)}” is `, basisMark(basis), "."],
        estimate && tried && ` It fits an estimated ${estimate} of uses.`,
        byPosition(own, result),
        quoted.length < tried && ` ${quoted.length ? "The other passages are" : "Its passages are"} counted but not shown.`,
        " ",
        linked(`compare/index.html?a=${slug}&b=${other}`, make("a", "Compare the two")),
      ),
    );
    return details;
  }

  async function fill(test) {
    const own = await evidenceOf(slug);
    if (test.querySelector(".substitutes")) return;
    const [, results] = own.tests.find(([kind]) => (kind ?? "") === test.dataset.sense);
    const groupOf = ({ often, word, tried, basis }) => (word in HEADINGS ? word : (tried || basis || !["never", "not known"].includes(often)) && often);
    for (const [group, heading] of Object.entries(HEADINGS)) {
      const rows = Object.entries(results).filter(([, one]) => groupOf(one) === group);
      if (rows.length) test.append(make("div.substitutes", make("p.label", heading), rows.map((one) => row(own, ...one))));
    }
  }

  function reveal(id) {
    const target = document.getElementById(id);
    target?.closest("details")?.setAttribute("open", "");
    return target;
  }

  // Compare needs scripts anyway, so its many addresses are left out of the page and written here.
  for (const link of document.querySelectorAll("[data-compare]")) {
    const other = link.closest("li, tr").querySelector(".form").pathname.split("/").at(-2);
    linked(`compare/index.html?a=${slug}&b=${other}`, link);
  }
  for (const test of document.querySelectorAll(".test")) {
    test.addEventListener("toggle", () => fill(test));
    if (test.open) fill(test);
  }
  addEventListener("click", async (event) => {
    const link = event.target.closest?.("a[href^='#']");
    const target = link && reveal(link.hash.slice(1));
    if (!link?.dataset.substitute) return;
    event.preventDefault();
    await fill(target);
    const chosen = target.querySelector(`[data-substitute="${link.dataset.substitute}"]`) ?? target;
    chosen.open = true;
    chosen.firstElementChild.focus({ preventScroll: true });
    chosen.scrollIntoView({ block: "nearest" });
  });
  reveal(location.hash.slice(1));
});
