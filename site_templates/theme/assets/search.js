// Which headwords match what was typed, best first. No word is a stop word here.
"use strict";

const searchHeadwords = (() => {
  // "If … Then", "if...then" and "if then" are all one spelling.
  const plain = (text) =>
    text.toLowerCase().replaceAll("’", "'").replace(/[\s.…,]+/g, " ").trim();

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

  // Lower is better: the whole, a prefix, a later word, any part, a near miss.
  function rank(wanted, spelling) {
    if (spelling === wanted) return 0;
    if (spelling.startsWith(wanted)) return 1;
    if (spelling.includes(` ${wanted}`)) return 2;
    if (wanted.length < 3) return Infinity;
    if (spelling.includes(wanted)) return 3;
    const slips = distance(wanted, spelling);
    return slips <= (wanted.length > 5 ? 2 : 1) ? 3 + slips : Infinity;
  }

  // `headwords` are [form, slug, variants]. A match names the variant by which it was found.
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
      .sort((a, b) => a.rank - b.rank || a.form.length - b.form.length);
  };
})();
