"""The spaCy component: `nlp.add_pipe("connectary")` fills `doc.spans["connectives"]`."""

from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from connectary.files.errors import ConnectaryError
from connectary.lexicon.inventory import load_inventory
from connectary.studies.marking import Marker


class ConnectiveComponent:
    """Each span's label is its form, and a paired form gives a span for each part.

    The text is parsed by Connectary's own model, for which the rules were written. So the result
    is that of `connectary identify` in any pipeline, a blank one included.
    """

    def __init__(self, spans_key: str, curated: str | None) -> None:
        if curated and not Path(curated).is_dir():
            raise ConnectaryError(f"There is no folder {curated} to read an inventory from.")
        self._key = spans_key
        self._marker = Marker(load_inventory(Path(curated) if curated else None))

    def __call__(self, doc: Doc) -> Doc:
        group = SpanGroup(doc, name=self._key, attrs={"categories": [], "event_nouns": []})
        for form, category, spans, event_noun in self._marker.marks(doc.text):
            for start, end in spans:
                span = doc.char_span(start, end, label=form, alignment_mode="expand")
                if span is not None:
                    group.append(span)
                    group.attrs["categories"].append(category.value)
                    group.attrs["event_nouns"].append(event_noun)
        doc.spans[self._key] = group
        return doc


@Language.factory(
    "connectary",
    default_config={"spans_key": "connectives", "curated": None},
    assigns=["doc.spans"],
)
def make_component(
    nlp: Language, name: str, spans_key: str, curated: str | None
) -> ConnectiveComponent:
    return ConnectiveComponent(spans_key, curated)
