"""The Jinja environment: everything is escaped, and numbers are written one way."""

import re
from functools import lru_cache, partial
from pathlib import Path
from urllib.parse import urlsplit

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.ext import Extension

from connectary.files.shipped import shipped
from connectary.lexicon import register
from connectary.lexicon.numbers import as_shown, counted_share, figure, percent
from connectary.lexicon.senses import senses
from connectary.lexicon.vocabulary import Attribute, Category
from connectary.site.diagrams import svg
from connectary.site.diagrams.taxonomy import highlights
from connectary.site.edition import Edition
from connectary.site.views.concordance import reliability
from connectary.site.views.lookup import written
from connectary.site.views.passages import segments
from connectary.site.views.replacements import record
from connectary.site.views.senses import position_name

THEME = "site_templates/theme"


class Unindented(Extension):
    """Drops our own templates' indentation, and the blank line that a lone tag would leave."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        ours = filename and Path(filename).is_relative_to(shipped(THEME))
        if not ours:
            return source
        # The line break moves into the tag, so that errors still name the right line.
        return re.sub(r"(?m)^(\{% [^%]* )%\}\n", r"\1\n%}", re.sub(r"(?m)^ +", "", source))


def prepared(environment: Environment, edition: Edition) -> Environment:
    """MkDocs's environment, made ready for our templates."""
    assert environment.loader is not None
    originals = PrefixLoader({"connectary": FileSystemLoader(shipped(THEME))})
    environment.loader = ChoiceLoader([environment.loader, originals])
    environment.autoescape = True
    environment.undefined = StrictUndefined
    environment.lstrip_blocks = True
    environment.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":")}
    environment.add_extension(Unindented)
    environment.filters.update(
        percent=percent,
        counted_share=counted_share,
        as_shown=as_shown,
        figure=figure,
        web_address=web_address,
        written=written,
        position=position_name,
    )
    environment.globals.update(
        edition=edition,
        lexicon=edition.lexicon,
        attributes=list(Attribute),
        categories=list(Category),
        senses=senses(),
        register=register,
        registers=list(register.Register),
        genres=register.reference_genres(),
        of_reference=register.of_reference,
        record=partial(record, edition.lexicon),
        segments=segments,
        reliability=reliability,
        svg=svg,
        highlights=highlights,
    )
    return environment


@lru_cache(maxsize=4096)  # many lines quote one source
def web_address(url: str | None) -> str | None:
    """`url` if a reader may be sent there, which is only ever by http or https."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    return url if parts.scheme in ("http", "https") and parts.netloc else None
