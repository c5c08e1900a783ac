"""Rewrite content/words/lower_case.txt from JSON Lines documents of several genres.

python benchmarks/lower_case_words.py ../shared/corpus/documents/{standard,uk,wikipedia}*
"""

import gzip
import json
import re
import sys
from collections import Counter

from connectary.english.safety import is_offensive
from connectary.files.shipped import shipped

KEPT = 20_000
HEADER = f"""\
# The {KEPT:,} commonest words that inside a sentence have a small letter at least twice as often
# as a capital. Written by benchmarks/lower_case_words.py.
"""
INSIDE = re.compile(r"(?<=[a-z,] )([A-Za-z][a-z]+)\b")

if not sys.argv[1:]:  # or the list would be emptied
    sys.exit(__doc__)
counts: Counter[str] = Counter()
for name in sys.argv[1:]:
    with gzip.open(name) as file:
        for line in file:
            counts.update(INSIDE.findall(json.loads(line)["text"]))

small = [
    word
    for word, count in counts.most_common()
    if word.islower() and count >= 2 * counts[word.capitalize()] and not is_offensive(word)
]
path = shipped("content/words/lower_case.txt")
path.write_text(HEADER + "\n".join(sorted(small[:KEPT])) + "\n", encoding="utf-8")
