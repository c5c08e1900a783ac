"""The sample lexicon, with two listed senses of *since* and a curator's gloss for the first."""

from msgspec.structs import replace
from tests.site.sample import sample

from connectary.lexicon.sense_list import listed_senses
from connectary.lexicon.subentries import Correction, SenseUsage


def with_senses():
    causal, temporal, _ = listed_senses()["since"]
    usage = SenseUsage(90, {"between the clauses": 0.7}, {"a comma before": 0.6}, register=())
    gloss = Correction("gloss", "=as we both know", "Ann (own judgement)")
    subentries = (
        replace(causal, share=0.6, usage=usage, corrections=(gloss,)),
        replace(temporal, share=0.4),
    )
    entries = (
        replace(entry, subentries=subentries) if entry.form == "since" else entry
        for entry in sample().connectives
    )
    return replace(sample(), connectives=tuple(entries))
