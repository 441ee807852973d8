"""Make docs/report.png from the report on the sample: its map, and parts of one language's page."""

import io
import shutil
import tempfile

from pages import DOCS
from PIL import Image
from playwright.sync_api import sync_playwright

from numerals.report.build import write_report

WIDTH, HEIGHT = 880, 770
BELOW = "#morphemes, #checks, #cuts, footer"
VIEWS = {
    "index.html": "nav, h1 + p + p, .zoom, #languages, #models",
    "languages/Basque.html": "nav, h2, .facts, .note, .notice, .grid tr:nth-child(n+7), #numerals",
}

if __name__ == "__main__":
    picture = Image.new("RGB", (2 * WIDTH + 2, HEIGHT), "#aab2ba")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        site = write_report(None, folder).index.parent
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        for position, (name, hidden) in enumerate(VIEWS.items()):
            page.goto((site / name).as_uri())
            if position:
                page.fill("#number", "57")
            shot = page.screenshot(style=f"{hidden}, {BELOW} {{ display: none !important }}")
            picture.paste(Image.open(io.BytesIO(shot)), (position * (WIDTH + 2), 0))
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        DOCS / "report.png", optimize=True
    )
