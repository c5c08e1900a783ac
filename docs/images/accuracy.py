"""Draw the manual's plot from the reference lexicon: python docs/images/accuracy.py"""

from pathlib import Path

import connectary
from connectary.publishing.plots import accuracy_plot

if __name__ == "__main__":
    [plot] = (p for p in connectary.load().accuracy.plots if "against uses" in p.title)
    Path(__file__).with_name("accuracy-by-uses.svg").write_bytes(accuracy_plot(plot))
