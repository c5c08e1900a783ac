"""Make the manual's two screenshots from the default site, whose examples are public domain.

connectary build && python docs/images/screenshots.py [SITE]
"""

import io
import os
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

SHOTS = {"entry.png": "connectives/although/index.html", "taxonomy.png": "taxonomy/index.html"}
COLOURS = 200  # enough to keep the pale tints apart


def main(site: Path) -> None:
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-lcd-text"])
        page = browser.new_page(viewport={"width": 1180, "height": 860}, device_scale_factor=1.5)
        for name, path in SHOTS.items():
            page.goto((site / path).resolve().as_uri())
            image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            image = image.quantize(COLOURS, Image.Quantize.MAXCOVERAGE)
            image.save(Path(__file__).with_name(name), optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "site"))
