// Which headwords match what was typed, best first. No word is a stop word here.
"use strict";

const searchHeadwords = (() => {
  const RANK = { whole: 0, start: 1, word: 2, slip: 3, part: 4, slips: 5 };

  // "If … Then", "if...then" and "if-then" are all one spelling, and so are "’til" and "til".
  const plain = (text) =>
    text.normalize("NFKD").toLowerCase().replace(/[\p{M}'‘’"“”]/gu, "").replace(/[\s.,/_-]+/g, " ").trim();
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

  function rank(wanted, spelling) {
    if (joined(spelling) === joined(wanted)) return RANK.whole;
    if (spelling.startsWith(wanted)) return RANK.start;
    if (spelling.includes(` ${wanted}`)) return RANK.word;
    if (joined(wanted).length < 3) return Infinity;
    const slips = distance(wanted, spelling);
    const otherInitial = wanted[0] === spelling[0] ? 0 : 0.25; // people seldom mistype that
    if (slips === 1) return RANK.slip + otherInitial;
    if (!wanted.includes(" ") && spelling.includes(wanted)) return RANK.part;
    return slips === 2 && wanted.length > 5 ? RANK.slips + otherInitial : Infinity;
  }

  // One slip from a short word is as likely to be another word: "bat" is no spelling of "but".
  const isSure = (wanted, rank) => rank < (wanted.length > 4 ? RANK.part : RANK.slip);

  // `headwords` are [form, slug, variants]. A match names the variant by which it was found, and
  // says whether it is `exact`, and whether it is `sure` enough to be opened unasked.
  return (typed, headwords) => {
    const wanted = plain(typed);
    if (!wanted) return [];
    const best = ([form, slug, variants]) =>
      [
        { form, slug, rank: form === typed ? -1 : rank(wanted, plain(form)) },
        ...variants.map((variant) => ({ form, slug, variant, rank: rank(wanted, plain(variant)) + 0.5 })),
      ].reduce((a, b) => (b.rank < a.rank ? b : a));
    return headwords
      .map(best)
      .filter((match) => match.rank < Infinity)
      .map((match) => ({ ...match, exact: match.rank < RANK.start, sure: isSure(wanted, match.rank) }))
      .sort((a, b) => a.rank - b.rank || a.form.length - b.form.length);
  };
})();

// Why a string is left out on purpose, and the headwords that the reason points to. Null if it is not.
const whyUnlisted = (() => {
  let exclusions = []; // shaped as headwords are, with the reason for a slug
  addEventListener("exclusions", ({ detail }) => (exclusions = detail.map((row) => [...row, []])));

  return (typed, headwords) => {
    const [excluded] = searchHeadwords(typed, exclusions);
    if (!excluded?.exact || searchHeadwords(typed, headwords)[0]?.exact) return null;
    const [, pointers = ""] = excluded.slug.split(": see ");
    const named = [...pointers.matchAll(/"([^"]+)"/g)].map(([, form]) => searchHeadwords(form, headwords)[0]);
    const reason = excluded.slug.replace(/"([^"]*)"/g, "“$1”");
    return { text: `“${excluded.form}” is not listed because ${reason}.`, see: named.filter((match) => match?.exact) };
  };
})();
