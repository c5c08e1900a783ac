// The Compare page: loads the two to five connectives that the address names, and nothing else.
"use strict";

addEventListener("headwords", ({ detail: headwords }) => {
  const RELATIONS = {
    synonym: (a, b) => [a, " and ", b, " are synonyms"],
    hyponym: (a, b) => [a, " is a hyponym of ", b],
    hypernym: (a, b) => [a, " is a hypernym of ", b],
    contingent: (a, b) => [a, " and ", b, " are contingent"],
    exclusive: (a, b) => [a, " and ", b, " are exclusive"],
  };
  const FEATURES = 8;
  const form = document.getElementById("chosen");
  const inputs = [...form.querySelectorAll("input")];
  const [view, notFound] = ["comparison", "not-found"].map((id) => document.getElementById(id));
  const plainTitle = document.title;
  let asked; // the slugs of the latest request, which alone is shown

  const italic = (own) => make("i", own.form);
  const entryLink = (own, id, ...text) => linked(`connectives/${own.slug}/index.html${id ? `#${id}` : ""}`, make(id ? "a.kind" : "a.form", text));
  const heading = (scope, ...children) => Object.assign(make("th", children), { scope });
  const table = (name, sides, corner, rows) =>
    make(`table.ruled.${name}`, make("thead", make("tr", make("td", corner), sides.map((own) => heading("col", entryLink(own, "", own.form))))), make("tbody", rows));

  function relation(a, b) {
    const [claim, hundredths] = [a.pairs[b.place], a.similarities[b.place]];
    const similarity = hundredths !== null && (hundredths / 100).toFixed(2);
    const [answer, basis, grounds, dispute] = a.claims[claim] ?? [];
    const record = basis === "predicted" && document.getElementById(`record-${answer?.replace("hypernym", "hyponym")}`);
    // A probability above all that the tests allow comes after their result, and is called too high.
    const overstated = record && grounds?.replace(/\D/g, "") / 100 > record.dataset.most;
    const tested = record && [". ", linked("accuracy/index.html#trust", make("a", record.content.textContent)), overstated && `, so the model’s own figure of ${grounds} is too high`];
    const words = [...differences.resultsOf(a, b), ...differences.resultsOf(b, a)].map(([, { often }]) => often);
    const why = words.includes("not known") ? "a swap is not settled in every sense" : "the one that these swaps suggest is too unsure, or would contradict surer ones";
    const said = answer
      ? [linked(`glossary/index.html#${answer.replace("hypernym", "hyponym")}`, make("a", RELATIONS[answer](italic(a), italic(b)))), " ", basisMark(basis, grounds && !overstated && ` ${grounds}`), tested]
      : `their relation is not known, since ${why}`;
    return make("p.aside.relation", "As whole forms, ", said, ".", similarity && ` Similarity of contexts: ${similarity}.`, dispute && make("span.dispute", ` ${dispute}`));
  }

  // For each sense, a passage that `other` fits and one that it fails, where there are such.
  function passages(own, other) {
    const senses = differences.resultsOf(own, other).map(([kind, { quoted = [] }]) => {
      const pair = [quoted.find(({ fits }) => fits), quoted.find(({ fits }) => !fits)].filter(Boolean);
      return pair.length > 0 && [kind && make("p.kind", kind), make("ul.passages.trials", pair.map((one) => quotation(own, other.form, one)))];
    });
    const tried = differences.resultsOf(own, other).some(([, result]) => result.tried);
    const none = !senses.some(Boolean) && make("p.unknown", "The passages in which this was tried cannot be quoted.");
    return tried && make("div", make("h3", italic(other), " for ", italic(own)), senses, none);
  }

  function pair(a, b, alone) {
    const title = [italic(a), " and ", italic(b)];
    const body = [make("div.finding", differences.sentences(a, b), relation(a, b)), make("div.halves", passages(a, b), passages(b, a))];
    return alone ? make("section.pair", make("h2.unseen", title), body) : make("details.pair", make("summary", title), body);
  }

  // One connective's senses. Those that another of `sides` has too come first, with an example.
  function glosses(own, sides) {
    const shared = ({ kind }) => sides.some((other) => other !== own && other.senses.some((one) => one.kind === kind));
    const item = (sense) => {
      const { id, kind, gloss: [gloss, basis], example, category, rate, referenceRate } = sense;
      const labels = [category, differences.register(sense), rate && (rate[0] ? `${rate[1]} per million` : "no use counted"), referenceRate && `${referenceRate[1]} per million in the reference`].filter(Boolean);
      return make(
        "li",
        entryLink(own, id, kind), ` ${gloss} `, basis === "curated" && basisMark(basis),
        example && (sides.length === 2 || shared(sense)) && make("blockquote", marked(example.text, example.spans)),
        make("small", labels.map((label, n) => [n && " · ", label])),
      );
    };
    return make("div", make("h3", entryLink(own, "", own.form)), make("ul", own.senses.toSorted((x, y) => shared(y) - shared(x)).map(item)));
  }

  function grid(sides) {
    const cell = (own, other, n) => {
      if (own === other) return make("td");
      const [, { often, word = often, fits = 0, tried, objection }] = differences.resultsOf(own, other)[n];
      const alone = word === "not known" && tried;
      return make(`td.${often.replace(" ", "-")}`, !alone && word, make("small", tried ? ` ${fits} of ${tried}` : " not tried", objection && `, ${objection}`));
    };
    const rows = sides.flatMap((own) =>
      own.tests.map(([kind], n) => make("tr", heading("row", italic(own), kind && make("small", ` ${kind}`)), sides.map((other) => cell(own, other, n)))),
    );
    return table("swaps", sides, "Can it be replaced by", rows);
  }

  function sideBySide(sides) {
    const row = (label, cell) => {
      const cells = sides.map((own) => make("td", cell(own)));
      if (cells.every(({ textContent }) => !textContent)) return null;
      return make("tr", heading("row", label), cells.map((one) => (one.textContent ? one : make("td.unknown", "–"))));
    };
    const attribute = (name) => ({ attributes: { [name]: said } }) => said && make(`span.marked.${said[1]}`, said[0].replace("not-", "not "));
    const feature = (name) => ({ features, uses }) => {
      if (!Object.keys(features).length) return null;
      const [share, text] = features[name] ?? [0, "0%"];
      return [Object.assign(make("span.bar"), { style: `--share: ${share}` }), ` ${text} `, make("small", `of ${uses[1]}`)];
    };
    const differing = (name) => new Set(sides.map(({ attributes }) => attributes[name]?.[0]).filter(Boolean)).size > 1;
    const rates = ({ rate, referenceRate }) => [rate?.[1], referenceRate && make("small", ` · ${referenceRate[1]} in the reference corpus`)];
    return table("sides", sides, "", [
      row("Syntax", ({ category }) => category),
      row("Per million words", rates),
      ["polarity", "veridicality", "type", "direction"].filter(differing).map((name) => row(name[0].toUpperCase() + name.slice(1), attribute(name))),
      differences.features(sides).slice(0, FEATURES).map((name) => row(name[0].toUpperCase() + name.slice(1), feature(name))),
    ]);
  }

  async function show(slugs) {
    asked = slugs;
    const loading = slugs.map(evidenceOf);
    view.hidden = true;
    document.getElementById("suggestions").hidden = slugs.length > 1;
    document.title = plainTitle;
    if (slugs.length < 2) return;
    const sides = await Promise.all(loading);
    if (asked !== slugs) return;
    const pairs = sides.flatMap((a, n) => sides.slice(n + 1).map((b) => pair(a, b, sides.length === 2)));
    const [pairList, senses] = ["pairs", "glosses"].map((id) => document.getElementById(id));
    pairList.replaceChildren(...(sides.length > 2 ? [make("h2", "Pair by pair")] : []), ...pairs);
    senses.lastElementChild.replaceChildren(...sides.map((own) => glosses(own, sides)));
    senses.querySelector("p").replaceChildren(make("span", sides.length > 2 && differences.overview(sides)));
    senses.hidden = !sides.some((own) => own.senses.length);
    // Two words have their glosses in the finding. Among more, the glosses settle the choice.
    if (sides.length === 2) pairList.after(senses);
    else view.prepend(senses);
    view.style.setProperty("--sides", sides.length);
    document.getElementById("grid").hidden = sides.length === 2;
    document.querySelector("#grid div").replaceChildren(grid(sides));
    document.querySelector("#sides div").replaceChildren(sideBySide(sides));
    document.title = `${new Intl.ListFormat("en-GB").format(sides.map((own) => `“${own.form}”`))} · ${plainTitle}`;
    view.hidden = false;
  }

  // Only a listed connective is ever loaded. It may be given by its slug, or by any of its spellings.
  function read() {
    const [slugs, problems] = [[], []];
    for (const input of inputs.filter(({ value }) => value.trim())) {
      const typed = headwords.find(([, slug]) => slug === input.value)?.[0] ?? input.value;
      const match = searchHeadwords(typed, headwords).find(({ exact }) => exact);
      if (match && slugs.includes(match.slug)) problems.push(`“${match.form}” is there twice.`);
      else if (match) slugs.push(match.slug);
      else problems.push(`This lexicon has no connective “${typed}”.`, ...lookUp(typed, headwords).near.slice(0, 1).map((near) => `The nearest is “${near.form}”.`));
      if (match) input.value = match.form;
    }
    const last = inputs.findLastIndex(({ value }) => value.trim());
    inputs.forEach((input, n) => (input.parentElement.hidden = n > Math.max(1, last + 1)));
    Object.assign(notFound, { textContent: problems.join(" "), hidden: !problems.length });
    if (String(slugs) !== String(asked) || view.hidden) show(slugs);
    return slugs;
  }

  function chosen(event) {
    event?.preventDefault();
    const search = `?${new URLSearchParams(read().map((slug, n) => [inputs[n].name, slug]))}`;
    if (search !== location.search) history.pushState(null, "", search);
  }

  function followAddress(typed = []) {
    inputs.forEach((input, n) => (input.value = typed[n] || (new URLSearchParams(location.search).get(input.name) ?? "")));
    read();
  }

  document.getElementById("forms").append(...headwords.map(([value]) => Object.assign(make("option"), { value })));
  form.addEventListener("change", chosen);
  form.addEventListener("submit", chosen);
  addEventListener("popstate", () => followAddress());
  // Whatever the reader typed before this script arrived comes before what the address asks for.
  followAddress(inputs.map(({ value }) => value));
});
