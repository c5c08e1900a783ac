"""How a share or a count is written, on every page and by every command."""

import math
from functools import lru_cache


@lru_cache(maxsize=4096)  # a site shows the same few shares half a million times
def percent(share: float) -> str:
    """'97%' for 0.974. The extremes are '>99%' and '<1%', so that nothing rounds to certainty."""
    if share > 0.99:
        return ">99%"
    return "<1%" if 0 < share < 0.01 else f"{share:.0%}"


def counted_share(share: float) -> str:
    """As `percent`, for a share that was counted and not estimated: all of the uses are '100%'."""
    return "100%" if share == 1 else percent(share)


def as_shown(share: float) -> float:
    """A share rounded as `percent` shows it (0.8 for 0.796), so that filters match the page."""
    shown = percent(share)
    return int(shown[:-1]) / 100 if shown[0].isdigit() else share


def figure(number: float) -> str:
    """A count in full, or an estimate to two or more figures: '9,120', '16.5', '0.042'."""
    if isinstance(number, int) or abs(number) >= 100 or number == 0:
        return f"{number:,.0f}"
    return f"{number:.{max(1, 1 - math.floor(math.log10(abs(number))))}f}"
