// Says in sentences how two connectives differ. Each of `a` and `b` is one connective's evidence.
"use strict";

const differences = (() => {
  const WORDS = ["always", "nearly always", "usually (perhaps always)", "usually", "sometimes", "seldom", "never"];
  const FITTING = ["always", "usually", "sometimes"];
  const name = (own, opens) => make("i", opens ? own.form[0].toUpperCase() + own.form.slice(1) : own.form);
  const listed = (items, last = " and ") => items.flatMap((item, n) => [n ? (n === items.length - 1 ? last : ", ") : "", item]);
  const kinds = (senses) => listed(senses.map((sense) => make("b", sense.kind ?? sense)));
  const article = (category) => `${category.startsWith("adverbial") ? "an" : "a"} ${category}`;
  const senseWord = (senses) => (senses.length > 1 ? "senses " : "sense ");

  // [kind, result] for each sense of `own`. A form that has no result was never tried, and has no share.
  const resultsOf = (own, other) =>
    own.tests.map(([kind, results]) => [kind, worded(results[other.slug] ?? { often: own.tested && other.tested ? "never" : "not known" })]);

  // A count this low answers a reader, though it does not settle between "sometimes" and "never".
  const worded = (one) => (one.often === "not known" && one.fits <= one.tried / 10 ? { ...one, word: "seldom" } : one);

  // Two shares, each of its `n`. The size is Cohen's h, by which 2% against 10% is more than 42%
  // against 50%. It is 0 if small, or within 3.3 standard errors: p < .001, for the many that are tried.
  function gap(p, n, q, m) {
    const h = Math.abs(2 * Math.asin(Math.sqrt(Math.min(p, 1))) - 2 * Math.asin(Math.sqrt(Math.min(q, 1))));
    return h >= 0.2 && h > 3.3 * Math.sqrt(1 / n + 1 / m) ? h : 0;
  }

  const rate = (sense) => sense.rate?.[0] ?? 0;
  const commonest = ({ senses }) => senses.toSorted((x, y) => rate(y) - rate(x))[0];

  // The sense of each in which the two meet: the commonest in which a swap mostly works, or else
  // sometimes does, or else that they share.
  function meeting(a, b) {
    const sense = (own, kind) => own.senses.find((one) => one.kind === kind);
    const swaps = (own, other, words) =>
      resultsOf(own, other)
        .filter(([, { often }]) => words.includes(often))
        .map(([kind, result]) => [sense(own, kind) ?? commonest(own), sense(other, result.sense ?? kind ?? own.senses[0]?.kind)]);
    const either = (words) => [...swaps(a, b, words), ...swaps(b, a, words).map((two) => two.reverse())];
    const shared = a.senses.map((ours) => [ours, sense(b, ours.kind)]);
    const best = (pairs) => pairs.filter((two) => two.every(Boolean)).sort((x, y) => Math.min(...y.map(rate)) - Math.min(...x.map(rate)))[0];
    return best(either(["always", "usually"])) ?? best(either(["sometimes"])) ?? best(shared);
  }

  // "In the sense reason, ", unless each has only the one.
  function scope(a, b, met) {
    if (!met || a.senses.length + b.senses.length < 3) return null;
    if (met[0].kind === met[1].kind) return ["In the sense ", kinds([met[0]]), ", "];
    return ["With ", name(a), " in the sense ", kinds([met[0]]), " and ", name(b), " in the sense ", kinds([met[1]]), ", "];
  }

  function meaning(a, b, swappable) {
    if (!a.senses.length || !b.senses.length) return null;
    const lacking = (own, other) => own.senses.filter(({ kind }) => !other.senses.some((one) => one.kind === kind));
    const shared = a.senses.filter((sense) => !lacking(a, b).includes(sense));
    const has = (own, other) => {
      const senses = lacking(own, other);
      const types = new Set(senses.map(({ type }) => type));
      const [type] = types.size === 1 && !other.senses.some((one) => types.has(one.type)) ? types : [];
      return ["the ", type && `${type} `, senseWord(senses), kinds(senses)];
    };
    if (!shared.length) return [swappable ? "They are listed under different senses: " : "They share no sense: ", name(a), " has ", has(a, b), ", and ", name(b), " ", has(b, a), "."];
    const own = [[a, b], [b, a]].filter((two) => lacking(...two).length).map((two) => ["only ", name(two[0]), " has ", has(...two)]);
    return ["Both have the ", senseWord(shared), kinds(shared), own.length > 0 && [", but ", listed(own, ", and ")], "."];
  }

  // Whether just one of the two is a preposition, which matters more than any other difference.
  const isMixed = (met) => met?.filter(({ category }) => category === "preposition").length === 1;

  function complements(a, b, met) {
    const [noun, clause, { category }] = met[0].category === "preposition" ? [a, b, met[1]] : [b, a, met[0]];
    return [" ", name(noun, true), " is a preposition, and takes a noun phrase or an -ing form; ", name(clause), ` is ${article(category)}, and goes with a clause.`];
  }

  // Each one's gloss where they meet, and their polarity if that differs.
  function glosses(a, b, met = [a, b].map(commonest)) {
    if (!met.every(Boolean)) return null;
    const lines = [a, b].map((own, n) => [name(own, true), own.senses.length > 1 && [" (", met[n].kind, ")"], `: ${met[n].gloss[0]} `, basisMark(met[n].gloss[1])]);
    const [ours, theirs] = met.map(({ polarity }) => polarity);
    const link = linked("glossary/index.html#polarity", make("a", "polarity"));
    const opposed = ours && theirs && ours !== theirs && [make("br"), "They differ in ", link, ": ", name(a), ` is ${ours} and `, name(b), ` ${theirs}.`];
    return [lines[0], make("br"), lines[1], opposed];
  }

  // "Because can always replace since in the sense reason (11 of 11 passages), and never in ...".
  // Each sense has its own count.
  function swap(own, other) {
    const results = resultsOf(own, other);
    const having = (word) => results.filter(([, one]) => (one.word ?? one.often) === word);
    const count = (one) => make("small", ` (${countOf(one)})`);
    // Neighbouring senses with the same note, such as "not tried", share it.
    const noted = ([kind, one], n, all) => [make("b", kind), (one.tried || countOf(one) !== countOf(all[n + 1]?.[1] ?? { tried: 1 })) && count(one)];
    const where = (found) => (found[0][0] ? [" in the ", senseWord(found), listed(found.map(noted))] : count(found[0][1]));
    const clauses = WORDS.filter((word) => having(word).length).map((word, n) => [make("b.often", word), !n && [" replace ", name(own)], where(having(word))]);
    const subject = clauses.length ? "it can" : [name(other), " can replace ", name(own)];
    const term = (anchor, text) => linked(`glossary/index.html#${anchor}`, make("a", text));
    const [doubted, unknown] = [having("in doubt"), having("not known")];
    const counted = unknown.some(([, one]) => one.tried);
    return [
      clauses.length > 0 && [name(other, true), " can ", listed(clauses, ", and "), ".", results.map(([, one]) => byPosition(own, one)), " "],
      doubted.length > 0 && ["Whether ", subject, where(doubted), " is ", term("doubt", "in doubt"), ": the prediction is “never”. "],
      unknown.length > 0 && [counted ? "How often " : "Whether ", subject, where(unknown), " is ", term("not-known", counted ? "not settled" : "not known"), ". "],
    ];
  }

  // What else a writer must mind when swapping: another syntax, or a place that one of them avoids.
  function placing(a, b, met) {
    const [ours, theirs] = met ?? [a, b];
    if (ours.category !== theirs.category) {
      return ["a swap may need other punctuation or word order, as ", name(a), ` is ${article(ours.category)} and `, name(b), ` ${article(theirs.category)}`];
    }
    for (const [own, usual, other, rare] of [[a, ours, b, theirs], [b, theirs, a, ours]]) {
      for (const [place, [share, text]] of Object.entries(Object.keys(rare.position ?? {}).length ? (usual.position ?? {}) : {})) {
        const [low, lowText] = rare.position[place] ?? [0, "0%"];
        if (share < 0.1 || low > share / 4 || !gap(share, usual.uses[0], low, rare.uses[0])) continue;
        const shares = make("small", ` (${lowText} of ${rare.uses[1]} uses, against ${text} of ${usual.uses[1]})`);
        return [name(other), ` stands ${place} far less often than `, name(own), shares];
      }
    }
    return null;
  }

  // A register, with the mark of its gloss if it was not measured.
  const register = ({ register: [label, basis] }) => label && (basis === "measured" ? label : make(`span.marked.${basis}`, label));

  function registers(a, b, [ours, theirs] = [a, b]) {
    const [first, second] = [ours, theirs].map(register);
    if (first && first === second) return [`both are ${first} in register`];
    if (first && second) return [name(a), " is ", first, " and ", name(b), " ", second];
    const [known, unknown] = first ? [a, b] : [b, a];
    return (first || second) && [name(known), " is ", first || second, ", while the register of ", name(unknown), " is not known"];
  }

  function frequencies(a, b, [ours, theirs] = [a, b]) {
    if (!ours.rate?.[0] || !theirs.rate?.[0]) return null;
    const [[more, high], [less, low]] = [[a, ours.rate], [b, theirs.rate]].sort((x, y) => y[1][0] - x[1][0]);
    const times = high[0] / low[0];
    // Each rate may be off by as much as its word's interval says.
    const slack = (own, end) => (own.interval ? own.interval[end] / own.rate[0] : 1);
    const clear = times >= 1.5 && high[0] * slack(more, 0) > low[0] * slack(less, 1);
    const about = Number(times.toPrecision(times < 10 ? 1 : 2)).toLocaleString("en");
    const said = clear ? [name(more), ` is about ${about === "2" ? "twice" : `${about} times`} as common`] : ["neither is clearly commoner"];
    return [said, make("small", ` (${high[1]} against ${low[1]} per million words)`)];
  }

  // Short paragraphs: the senses, the glosses, the swap, and then register, frequency and position.
  function sentences(a, b) {
    const swappable = [...resultsOf(a, b), ...resultsOf(b, a)].some(([, { often }]) => FITTING.includes(often));
    const met = meeting(a, b);
    const clauses = [registers(a, b, met), frequencies(a, b, met), swappable && !isMixed(met) && placing(a, b, met)].filter(Boolean);
    const usage = clauses.length > 0 && [scope(a, b, met) ?? "In the corpus, ", clauses.map((clause, n) => [n && "; ", clause]), "."];
    const opening = isMixed(met) ? [meaning(a, b, swappable), complements(a, b, met)] : meaning(a, b, swappable);
    const paragraphs = [opening, glosses(a, b, met), [swap(a, b), make("br"), swap(b, a)], usage];
    return paragraphs.filter(Boolean).map((parts) => make("p.sentence", parts));
  }

  // For three or more: the senses that all have, and which words are more general than others.
  function overview(sides) {
    const common = sides[0].senses.filter(({ kind }) => sides.every(({ senses }) => senses.some((one) => one.kind === kind)));
    const others = (own) => sides.filter((other) => other !== own);
    const always = (own, other) => resultsOf(own, other).filter(([, { often }]) => often === "always").map(([kind]) => kind);
    const replacesAll = (other) => others(other).every((own) => common.every(({ kind }) => always(own, other).some((one) => (one ?? kind) === kind)));
    const general = common.length ? sides.filter(replacesAll) : [];
    const there = common.length > 1 ? "In these senses, " : "In that sense, ";
    // Where no word replaces all the others, each says which it does replace.
    const partial = (other) => {
      const found = others(other).filter((own) => always(own, other).length);
      const named = (own) => [name(own), always(own, other).length < own.tests.length && [" (", listed(always(own, other)), ")"]];
      return found.length > 0 && [" ", name(other, true), " can always, or nearly, replace ", listed(found.map(named)), "."];
    };
    const subject = general.length === sides.length ? "each" : listed(general.map((own) => name(own)));
    return [
      common.length ? ["All have the ", senseWord(common), kinds(common), "."] : "No sense is common to all.",
      general.length ? [" ", there, subject, " can always, or nearly, replace any of the others."] : sides.map(partial),
    ];
  }

  // The features in which the highest and the lowest of `sides` differ reliably, the clearest first.
  function features(sides) {
    const counted = sides.filter(({ features }) => Object.keys(features).length);
    const names = new Set(counted.flatMap(({ features }) => Object.keys(features)));
    const size = (feature) => {
      const shares = counted.map((own) => [own.features[feature]?.[0] ?? 0, own.uses[0]]).sort((x, y) => x[0] - y[0]);
      return gap(...shares[0], ...shares.at(-1));
    };
    return [...names].filter(size).sort((x, y) => size(y) - size(x));
  }

  return { sentences, overview, features, resultsOf, register };
})();
