"""All that Connectary knows of English, as one `Language`."""

from connectary.english import (
    context_features,
    data,
    extents,
    gaps,
    readability,
    rules,
    safety,
    swapping,
    unlisted,
)
from connectary.english.features import abstract, arguments, markers, words
from connectary.english.swapping import obstacles
from connectary.lexicon.language import Language

ENGLISH = Language(
    parser="en_core_web_sm",
    parser_version="3.8.0",
    parser_sha256="27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    word_list=data.word_list,
    table=data.table,
    read=rules.read,
    barred_senses=rules.barred_senses,
    context_features=context_features.context_features,
    clauses_of=extents.clauses_of,
    is_finite=rules.is_finite,
    is_noun=rules.is_noun,
    rule_files=data.rule_files,
    guess_category=unlisted.guess_category,
    behaves_as=unlisted.behaves_as,
    gerund=r"(?!\w*thing\b)\w{2,}ing\b",
    adverb_ending="ly",
    arguments=arguments.arguments,
    is_clausal=arguments.is_clausal,
    position=arguments.position,
    words=words.words,
    markers=markers.markers,
    clause_features=abstract.of_clause,
    pair_features=abstract.of_pair,
    length_and_age_faults=readability.length_and_age_faults,
    unparsed_faults=readability.unparsed_faults,
    rough_faults=readability.rough_faults,
    faults=readability.faults,
    is_short=readability.is_short,
    is_plain_use=readability.is_plain_use,
    clause_spans=arguments.clause_spans,
    is_offensive=safety.is_offensive,
    has_contact_details=safety.has_contact_details,
    around_gap=gaps.around_gap,
    swap=swapping.swap,
    obstacle=obstacles.obstacle,
)
