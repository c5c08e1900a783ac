"""The garbage collector's settings, for the command line's process and for its workers."""

import atexit
import gc


def collect_seldom() -> None:
    """A lexicon is millions of long-lived objects, which take seconds to visit or to free."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
