"""Reads every surface of a built site, and lists where one says other than the lexicon."""

import csv
import gzip
import json
import re
from collections import defaultdict
from itertools import permutations, product

from lxml import etree
from tests.site.reading import announced, evidence, page

from connectary.lexicon.entries import Pair
from connectary.lexicon.register import form_register, sense_register
from connectary.lexicon.trials import RARE, Often
from connectary.lexicon.vocabulary import Relation
from connectary.site.diagrams.order import Order
from connectary.site.views.replacements import exceptions

MATRIX_VERBS = {
    "is interchangeable with": "synonym",
    "can always be replaced by": "hyponym",
    "can always replace": "hypernym",
    "is sometimes interchangeable with": "contingent",
    "is never interchangeable with": "exclusive",
    "has no known relation to": None,
}
PARTLY = {Often.USUALLY, Often.SOMETIMES}


def second_answers(site, lexicon):
    """Each is the surface, the two forms and what it says."""
    answers = {
        (pair.a, pair.b): pair.answer
        for entry in lexicon.connectives
        for pair in lexicon.relations_of(entry.form)
    }
    stated = (*_pages(site, lexicon), *_matrix(site), *_exports(site))
    wrong = [said for said in stated if answers.get(said[1:3]) != said[3]]
    return [
        *wrong,
        *_words(site, lexicon),
        *_rule(lexicon, answers),
        *_diagram(lexicon),
        *_counts(site, lexicon),
        *_registers(site, lexicon),
    ]


def _pages(site, lexicon):
    forms = {entry.slug: entry.form for entry in lexicon.connectives}
    for entry in lexicon.connectives:
        folder = site / "connectives" / entry.slug
        shown = page(site, folder)
        for relation in Relation:
            for form in shown.xpath(f"//*[@id='{relation}']//a[@class='form']/text()"):
                yield "entry", entry.form, form.lower(), relation
        side = evidence(site, entry.slug)
        for form, claim in zip(sorted(forms.values()), side["pairs"], strict=True):
            yield "Compare", entry.form, form, None if claim is None else side["claims"][claim][0]
        own = json.loads((folder / "entry.json").read_bytes())
        unlisted = set(forms.values()) - {entry.form, *own["relation_unknown"]}
        for pair in own["relations"]:
            yield "entry.json", pair["a"], pair["b"], pair.get("answer", pair["relation"])
            unlisted -= {pair["a"], pair["b"]}
        yield from (("entry.json", entry.form, form, "exclusive") for form in unlisted)
        yield from (("entry.json", entry.form, form, None) for form in own["relation_unknown"])


def _matrix(site):
    shown = page(site, "matrix")
    cells = announced(site / "assets/cells.js")
    forms = shown.xpath("//*[contains(@class, 'down')]//text/text()")
    for a, row in zip(forms, cells["rows"], strict=True):
        for b, claim in zip(forms, row, strict=False):
            mirrored = cells["turned"][str(claim)]
            yield "matrix", a.lower(), b.lower(), MATRIX_VERBS[cells["claims"][claim][0]]
            yield "matrix", b.lower(), a.lower(), MATRIX_VERBS[cells["claims"][mirrored][0]]
    colours = {}
    for path in shown.xpath("//*[contains(@class, 'cells')]/g/path")[1:]:
        for move, x, y, length in re.findall(r"([Mm])(\d+) (\d+)h(\d+)", path.get("d")):
            if move == "M":
                column, row = 0, int(y)
            column += int(x)
            for b in forms[column:][: int(length)]:
                colours[forms[row], b] = path.get("class").removeprefix("cell ")
    for a, b in product(forms, forms):
        colour = colours.get((a, b), "exclusive")
        yield "matrix, by colour", a.lower(), b.lower(), None if colour == "blank" else colour


def _table(site, name):
    (path,) = site.glob(f"data/{name}.csv*")
    with (gzip.open if path.suffix == ".gz" else open)(
        path, "rt", encoding="utf-8", newline=""
    ) as file:
        return list(csv.DictReader(file))


def _exports(site):
    for pair in json.loads((site / "data/relations.json").read_bytes())["relations"]:
        yield "relations.json", pair["a"], pair["b"], pair.get("answer", pair["relation"])
    for row in _table(site, "relations"):
        yield "relations.csv", row["a"], row["b"], row["answer"] or None
    for entry in etree.parse(site / "data/dimlex.xml").iter("entry"):
        for synonym in entry.xpath("synonyms/*/text()"):
            yield "dimlex.xml", entry.get("word"), synonym, "synonym"


def _words(site, lexicon):
    for row in _table(site, "replacements"):
        ends = row["form"], row["substitute"]
        if lexicon.replacement(*ends, row["kind"] or None).often != row["often"]:
            yield "replacements.csv", *ends, row["often"]
    kinds = {one.id: one.kind for entry in lexicon.connectives for one in entry.subentries}
    for row in _table(site, "sense_relations"):
        often = lexicon.replacement(row["a"], row["b"], kinds[row["subentry_id"]]).often
        if often not in ({Often.ALWAYS} if row["relation"] in ("synonym", "hyponym") else PARTLY):
            yield "sense_relations.csv", row["a"], row["b"], row["relation"]
    forms = {entry.slug: entry.form for entry in lexicon.connectives}
    for entry in lexicon.connectives:
        for link in page(site, f"connectives/{entry.slug}").xpath("//a[@data-substitute]"):
            form, kind = forms[link.get("data-substitute")], kinds.get(link.get("href")[5:])
            (often,) = link.xpath("ancestor::div[1]/@class")
            if lexicon.replacement(entry.form, form, kind).often != often:
                yield "entry, by sense", entry.form, form, often
        for kind, results in evidence(site, entry.slug)["tests"]:
            for slug, result in results.items():
                if lexicon.replacement(entry.form, forms[slug], kind).often != result["often"]:
                    yield "Compare, by sense", entry.form, forms[slug], result["often"]


def _counts(site, lexicon):
    """No word stands unqualified beside a count that goes against it."""
    for entry in lexicon.connectives:
        for _, results in evidence(site, entry.slug)["tests"]:
            for slug, one in results.items():
                word, fits, tried = (
                    one.get("word", one["often"]),
                    one.get("fits", 0),
                    one.get("tried", 0),
                )
                unfounded = {
                    "never": fits > 0,
                    "always": fits < tried and "objection" not in one,
                    "usually": fits > 0.75 * tried,
                }
                if unfounded.get(word):
                    yield "a count", entry.form, slug, word


def _registers(site, lexicon):
    """A sense has one register in its entry, in its meaning, in Compare and in the tables."""
    home = page(site, ".")
    by_form = {row.get("data-slug"): row.get("data-register") for row in home.xpath("//tbody/tr")}
    by_sense = json.loads(home.get_element_by_id("sense-rows").text)
    said = [
        ("home", own["id"][0], own["register"][0]) for rows in by_sense.values() for own in rows
    ]
    said += [("subentries.csv", r["subentry_id"], r["style"]) for r in _table(site, "subentries")]
    for folder in site.glob("meanings/*/"):
        for row in page(site, folder).xpath("//*[@id='rows']/tbody/tr"):
            id = row.xpath("string(th/a/@href)").partition("#")[2]
            said.append(("meaning", id, row.get("data-register")))
    right = {}
    for entry in lexicon.connectives:
        right |= {one.id: sense_register(entry, one).label for one in entry.subentries}
        right[entry.slug] = form_register(entry).label
        side = evidence(site, entry.slug)
        said += [("home", entry.slug, by_form[entry.slug])]
        said += [
            ("Compare", one.get("id", entry.slug), one["register"][0])
            for one in (side, *side["senses"])
        ]
        for sense in page(site, f"connectives/{entry.slug}").xpath("//ol[@class='senses']/li"):
            words = sense.xpath("string(.//*[@class='register']/b)")
            named = re.match(r"\s*(neutral|formal|conversational|literary|dated)", words)
            said.append(("entry", sense.get("id"), named and named[1]))
    for surface, id, register in said:
        if (register or None) != right[id]:
            yield f"register in {surface}", id, right[id], register


def _rule(lexicon, answers):
    """A relation is what the words for the form imply, and those what its senses' words do."""
    for (a, b), answer in answers.items():
        often, implied = lexicon.replacement(a, b).often, Often.implied_by(answer)
        # A rare form may fit none of a common one's passages, though the reverse swap works.
        open_to = {*PARTLY, Often.NOT_KNOWN} if implied is Often.SOMETIMES else {implied}
        if answer and often not in open_to:
            yield "the words", a, b, often
    for entry in lexicon.connectives:
        senses = defaultdict(dict)
        for one in (one for one in entry.replacements if one.sense):
            senses[one.form][one.sense] = one.often
        for form, words in senses.items():
            whole = lexicon.replacement(entry.form, form).often
            short = [kind for kind, often in words.items() if often is not Often.ALWAYS]
            if whole is Often.ALWAYS:  # a rare sense may be an exception, which the page must name
                named = " ".join(exceptions(lexicon, Pair(entry.form, form, Relation.HYPONYM)))
                right = all(entry.senses.get(k, 0) <= RARE and f"“{k}”" in named for k in short)
            else:
                right = short and (whole is Often.NEVER) == ({*words.values()} == {Often.NEVER})
            if not right:
                yield "the senses", entry.form, form, whole


def _diagram(lexicon):
    """A box or an arrow says "always" of all its pairs, unless the arrow is drawn as "mostly".

    And every "always" has a box, an arrow or a chain.
    """
    order = Order.of(lexicon)
    graph = order.graph
    for entry in lexicon.connectives:
        for one in (one for one in entry.replacements if one.often is Often.ALWAYS):
            own = [n for n in order.nodes_of(entry.form) if n.sense == one.sense]
            pairs = product(own or order.nodes_of(entry.form), order.nodes_of(one.form))
            if not any(order.shows(*pair) for pair in pairs):
                yield "diagram", entry.form, one.form, None
    claims = [(permutations(group, 2), False) for group in graph]
    claims += [(product(a, b), True) for a, b in graph.edges]
    for pairs, is_arrow in claims:
        for x, y in pairs:
            often = lexicon.replacement(x.form, y.form, x.sense or None).often
            mostly = is_arrow and not order.links.has_edge(x, y)
            excused = mostly and often in (Often.USUALLY, Often.NOT_KNOWN)
            if often is not Often.ALWAYS and not excused:
                yield "diagram", x.form, y.form, Often.ALWAYS
