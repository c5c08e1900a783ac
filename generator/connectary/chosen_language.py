"""The one place where the language is chosen."""

from connectary.english import ENGLISH

LANGUAGE = ENGLISH
