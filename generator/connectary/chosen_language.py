"""The one place where the language is chosen."""

from connectary import english

LANGUAGE = english.ENGLISH
