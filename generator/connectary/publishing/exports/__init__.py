"""A lexicon in the formats that other tools read."""

from connectary.publishing.exports.formats import FORMATS, export

__all__ = ["FORMATS", "export"]
