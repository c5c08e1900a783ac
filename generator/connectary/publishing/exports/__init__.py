"""A lexicon in the formats that other tools read."""

from connectary.publishing.exports.formats import FORMATS, Format, export

__all__ = ["FORMATS", "Format", "export"]
