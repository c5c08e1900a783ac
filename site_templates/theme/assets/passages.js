// Loads a connective's evidence (site/evidence.py writes it), and sets out its passages.
// Every text goes into the page as a text node, so none can become markup.
"use strict";

// make("p.aside", child, ...). A child may be a list, and one that is false or empty is left out.
function make(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const linked = (path, element) => Object.assign(element, { href: document.body.dataset.root + path });
const basisMark = (basis, ...more) => make(`span.basis.${basis === "judge" ? "predicted" : basis}`, basis === "judge" ? "predicted" : basis, more);

// A promise of one connective's evidence. It comes as a script, because `fetch` fails on file://.
const evidenceOf = (() => {
  const [promised, waiting] = [new Map(), new Map()];
  addEventListener("side", ({ detail }) => {
    waiting.get(detail.slug)(detail);
    waiting.delete(detail.slug);
  });
  return (slug) => {
    if (!promised.has(slug)) {
      promised.set(slug, new Promise((resolve) => waiting.set(slug, resolve)));
      const script = Object.assign(document.createElement("script"), {
        src: `${document.body.dataset.root}connectives/${slug}/compare.js`,
        onerror: () => promised.delete(slug), // the next request tries again
        onload: () => waiting.has(slug) && script.dispatchEvent(new Event("error")), // it came cut short
      });
      document.head.append(script);
    }
    return promised.get(slug);
  };
})();

// A text with its `spans` marked. Offsets count code points, as Python's do. `beside`
// follows the first span, and `words` are written in place of each.
function marked(text, spans, beside, words = []) {
  const letters = [...text];
  const cut = (start, end) => letters.slice(start, end).join("");
  const pieces = spans.map(([start, end], n) => [cut(spans[n - 1]?.[1] ?? 0, start), make("mark", words[n] ?? cut(start, end)), !n && beside]);
  return [pieces, cut(spans.at(-1)?.[1] ?? 0)];
}

// One passage with `substitute` on trial. Linguists write # before what does not fit. Where no
// sentence was made, the substitute stands beside the original, as in Knott's thesis.
function quotation(own, substitute, { at, fits, by = "model-labelled", curator, overrules, words }) {
  const { id, text, spans, credit, url } = own.passages[at];
  const outcome = fits ? "fits" : "fails";
  const sentence = words ? [!fits && "# ", marked(text, spans, null, words)] : marked(text, spans, [" / ", make(`ins.${outcome}`, substitute)]);
  const against = overrules && `, against ${overrules === "judge" ? "the prediction" : "the model’s label"}`;
  const source = url ? Object.assign(make("a", credit), { href: url }) : credit;
  const notes = [curator && [curator, against], fits && !words && "its place or the punctuation may change"].filter(Boolean).map((note) => [note, " · "]);
  return make(`li.${outcome}`, make("blockquote", sentence), make("p.source", basisMark(by), " ", notes, source, " ", make("code", id)));
}

// "7 of 8 passages", with who judged them unless that was the large model.
function countOf({ often, fits = 0, tried, by = [], basis, estimate, objection }) {
  if (!tried) return often === "not known" ? "not tried" : `${basis ?? "predicted"}, not tried${estimate ? `: an estimated ${estimate} of uses` : ""}`;
  const whose = by.map((tester) => ({ judge: ", by the encoder", curated: ", with a curator’s verdicts" })[tester] ?? "");
  return `${fits} of ${tried} passage${tried > 1 ? "s" : ""}${whose.join("")}${objection ? `, ${objection}` : ""}`;
}

// Says so if it matters whether the connective opens its sentence.
function byPosition(own, { opening }) {
  if (!opening) return null;
  const [first, elsewhere] = opening.map(([fits, tried]) => `${fits} of ${tried}`);
  return [" Position matters: it fits ", first, " quoted passages where ", make("i", own.form), ` opens the sentence, and ${elsewhere} others.`];
}
