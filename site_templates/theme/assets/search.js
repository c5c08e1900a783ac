// Which headwords match what was typed, best first. No word is a stop word here.
"use strict";

const searchHeadwords = (() => {
  const RANK = { whole: 0, start: 1, word: 2, slip: 3, part: 4, slips: 5 };
  const GAP = /\.\s?\.|…/;

  // "If … Then", "if...then" and "if-then" are all one spelling, and so are "(e.g.)" and "e.g.".
  const plain = (text) =>
    /^[a-z]+( [a-z]+)*$/.test(text) ? text : text.normalize("NFKD").toLowerCase().replace(/[\p{M}'‘’"“”]/gu, "").replace(/[\s.,;:!?()[\]*/_–—-]+/g, " ").trim();
  const joined = (text) => text.replaceAll(" ", "");

  // Insertions, deletions, substitutions, and swaps of neighbouring letters.
  function distance(a, b) {
    const cost = Array.from({ length: a.length + 1 }, (_, i) => [i]);
    for (let j = 1; j <= b.length; j++) cost[0][j] = j;
    for (let i = 1; i <= a.length; i++) {
      for (let j = 1; j <= b.length; j++) {
        const replaced = cost[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
        const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
        const back = swapped && i > 1 && j > 1 ? cost[i - 2][j - 2] + 1 : Infinity;
        cost[i][j] = Math.min(cost[i - 1][j] + 1, cost[i][j - 1] + 1, replaced, back);
      }
    }
    return cost[a.length][b.length];
  }

  // A quick test: two slips change the length by two at most, and remove two letters at most.
  const mayBeNear = (a, b) => Math.abs(a.length - b.length) <= 2 && [...a].filter((letter) => !b.includes(letter)).length <= 2;

  function rank(wanted, spelling) {
    if (joined(spelling) === joined(wanted)) return RANK.whole;
    if (spelling.startsWith(wanted)) return RANK.start;
    if (spelling.includes(` ${wanted}`)) return RANK.word;
    if (joined(wanted).length < 3) return Infinity;
    const slips = mayBeNear(wanted, spelling) ? distance(wanted, spelling) : Infinity;
    const otherInitial = wanted[0] === spelling[0] ? 0 : 0.25; // people seldom mistype that
    if (slips === 1) return RANK.slip + otherInitial;
    if (!wanted.includes(" ") && spelling.includes(wanted)) return RANK.part;
    return slips === 2 && wanted.length > 5 ? RANK.slips + otherInitial : Infinity;
  }

  // `headwords` are [form, slug, variants]. A match names the variant by which it was found, and
  // says whether it is `exact`, and whether it `contains` what was typed or is only spelt much like it.
  return (typed, headwords) => {
    const wanted = plain(typed);
    if (!wanted) return [];
    // "so...that" and "so that" are different connectives, and each must come before the other.
    const otherwiseGapped = (spelling) => (GAP.test(spelling) === GAP.test(typed) ? 0 : 0.1);
    const best = ([form, slug, variants, about]) =>
      [
        { form, slug, about, rank: form === typed ? -1 : rank(wanted, plain(form)) + otherwiseGapped(form) },
        ...variants.map((variant) => ({ form, slug, about, variant, rank: rank(wanted, plain(variant)) + 0.5 })),
      ].reduce((a, b) => (b.rank < a.rank ? b : a));
    return headwords
      .map(best)
      .filter((match) => match.rank < Infinity)
      .map((match) => ({ ...match, exact: match.rank < RANK.start, contains: match.rank < RANK.slip || Math.floor(match.rank) === RANK.part }))
      .sort((a, b) => a.rank - b.rank || a.form.length - b.form.length);
  };
})();

// All that the site has for what was typed.
// `matches` are entries, meanings and terms, best first, each with its `path`.
// `near` are the entries among them that a table should keep.
// `text` says that nothing is spelt so, and why if that is known. It is empty after an exact match.
const lookUp = (() => {
  let exclusions = []; // shaped as headwords are, with the reason for a slug
  let topics = []; // the same, with an address for a slug, and then a few words about it
  addEventListener("exclusions", ({ detail }) => (exclusions = detail.map((row) => [...row, []])));
  addEventListener("topics", ({ detail }) => (topics = detail));

  // The longest headwords that are runs of the typed words: "and" and "yet" for "and yet".
  function partsOf(typed, exactly) {
    const words = typed.split(/[\s,.…]+/).filter(Boolean).slice(0, 12);
    const parts = [];
    for (let start = 0, end = words.length; start < words.length; ) {
      const match = end > start && exactly(words.slice(start, end).join(" "));
      if (match) parts.push(match);
      [start, end] = match || end <= start ? [Math.max(end, start + 1), words.length] : [start, end - 1];
    }
    return parts.reverse(); // the last part is the head of "and yet" or "but only when"
  }

  // The comparison that "although vs though", "since or because" or "as, since, because" asks for.
  function comparison(typed, exactly) {
    const asked = typed.replace(/^\s*(compare|(the )?difference between)\s+/i, "");
    const splits = [/\s+(?:vs?\.?|versus)\s+/i, /\s*[,/]\s*(?:(?:and|or)\s+(?=\S))?|\s+(?:and|or)\s+/i];
    const named = splits.map((between) => asked.split(between, 6).map(exactly)).find((found) => found.length > 1 && found.every(Boolean)) ?? [];
    const forms = new Map(named.map(({ slug, form }) => [slug, form]));
    if (forms.size < 2 || forms.size > 5) return [];
    const address = new URLSearchParams([...forms.keys()].map((slug, n) => ["abcde"[n], slug]));
    return [{ form: [...forms.values()].join(" vs "), slug: `compare/index.html?${address}`, about: "Compare", exact: true }];
  }

  return (typed, headwords) => {
    const exactly = (words) => searchHeadwords(words, headwords).find(({ exact }) => exact);
    const entries = searchHeadwords(typed, headwords);
    const stem = typed.trim().replace(/(?<=\w{4})(ing|ed|s)$/i, ""); // "conceding" begins "concede"
    const begun = searchHeadwords(stem, topics).filter(({ rank }) => rank < 2);
    const excluded = !entries[0]?.exact && searchHeadwords(typed, exclusions).find(({ exact }) => exact);
    const compared = entries[0]?.exact || excluded ? [] : comparison(typed, exactly);
    const pages = [...compared, ...searchHeadwords(typed, topics).filter(({ exact }) => exact || !(entries.length + begun.length)), ...begun.map((one) => ({ ...one, exact: false }))];
    let text = typed.trim() && !entries[0]?.exact && !pages[0]?.exact ? `“${typed.trim()}” is not listed.` : "";
    let pointed = [];
    if (excluded) {
      const [, pointers = ""] = excluded.slug.split(": see ");
      pointed = [...pointers.matchAll(/"([^"]+)"/g)].map(([, form]) => exactly(form)).filter(Boolean);
      text = `“${excluded.form}” is not listed because ${excluded.slug.replace(/"([^"]*)"/g, "“$1”")}.`;
    } else if (text && !entries[0]?.contains) {
      pointed = partsOf(typed, exactly);
      if (pointed.length) text = `“${typed.trim()}” is not listed as one connective, but see ${pointed.map(({ form }) => `“${form}”`).reverse().join(" and ")}.`;
    }
    pointed = pointed.map((match) => ({ ...match, exact: false, contains: false }));
    const ranked = [...entries, ...pages].sort((a, b) => b.exact - a.exact);
    const matches = [...pointed, ...ranked]
      .filter(({ slug }, n, all) => all.findIndex((one) => one.slug === slug) === n)
      .map((match) => ({ ...match, path: match.about ? match.slug : `connectives/${match.slug}/index.html` }));
    const containing = entries.filter(({ contains }) => contains);
    return { matches, near: containing.length ? containing : [...pointed, ...entries], text, excluded: Boolean(excluded) };
  };
})();
