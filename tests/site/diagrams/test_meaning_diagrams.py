from msgspec.structs import replace

from connectary.lexicon.entries import Entry, Lexicon
from connectary.lexicon.sense_list import general_sense
from connectary.lexicon.sources import Corpus
from connectary.lexicon.subentries import SenseBasis
from connectary.lexicon.trials import Often, Replacement
from connectary.lexicon.vocabulary import Category
from connectary.site.edition import Edition


def concessive(form, *always, **rates):
    return Entry(
        form=form,
        slug=form,
        category=Category.ADVERBIAL,
        subentries=(general_sense(form, "concession", SenseBasis.MODEL_LABELLED),),
        replacements=tuple(Replacement(other, None, Often.ALWAYS) for other in always),
        **rates,
    )


def drawn(*entries):
    lexicon = Lexicon(version="0", corpus=Corpus("words", 0, 0), connectives=entries)
    drawing = Edition(lexicon, "Words").diagrams["meaning-concession"]
    return {label.text for label in drawing.labels}, drawing.note


def test_a_large_meaning_draws_its_commonest_words_and_accounts_for_the_rest():
    linked = (concessive(f"w{n}", "but", per_million=50 - n) for n in range(30))
    words, note = drawn(
        concessive("but", per_million=90), concessive("only", per_million=80), *linked
    )
    assert words == {"but", *(f"w{n}" for n in range(24))}
    assert "less 6 of the rarer" in note and note.endswith("not drawn: only.")


def test_a_users_few_texts_do_not_decide_which_words_are_drawn():
    linked = (
        concessive(f"w{n}", "but", per_million=n, reference_per_million=50 - n) for n in range(30)
    )
    words, _ = drawn(concessive("but", per_million=0, reference_per_million=90), *linked)
    assert words == {"but", *(f"w{n}" for n in range(25))}


def test_no_arrow_leads_to_a_word_that_fits_only_in_another_of_its_senses():
    final_though = Replacement("though", None, Often.ALWAYS, form_sense="reservation")
    but = replace(concessive("but"), replacements=(final_though,))
    words, _ = drawn(but, concessive("yet", "but"), concessive("though"))
    assert words == {"but", "yet"}
