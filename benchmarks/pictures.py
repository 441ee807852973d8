"""Make docs/report.png and docs/review.png from the sample."""

import io
import shutil
import tempfile
import threading
from pathlib import Path

from pages import DOCS
from PIL import Image
from playwright.sync_api import sync_playwright

import numerals
from numerals.io.output import write_table

WIDTH, HEIGHT = 880, 770
BELOW = "#morphemes, #checks, #cuts, footer"
HIDDEN = {
    "index.html": "nav, h1 + p + p, .zoom, #languages, #models",
    "languages/Basque.html": "nav, h2, .facts, .note, .notice, .grid tr:nth-child(n+7), #numerals",
}


def report(browser, folder):
    """The map, and parts of one language's page."""
    picture = Image.new("RGB", (2 * WIDTH + 2, HEIGHT), "#aab2ba")
    numerals.write_report(None, folder)
    page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
    for position, (name, hidden) in enumerate(HIDDEN.items()):
        page.goto(Path(folder, name).as_uri())
        if position:
            page.fill("#number", "57")
        shot = page.screenshot(style=f"{hidden}, {BELOW} {{ display: none !important }}")
        picture.paste(Image.open(io.BytesIO(shot)), (position * (WIDTH + 2), 0))
    return picture


def review(browser, folder):
    """The review page on one language's bare words."""
    words = [(n.number, n.form) for n in numerals.load(None, "Basque").numerals()]
    write_table(file := Path(folder, "Basque.tsv"), ["NUMBER", "FORM"], words)
    page = browser.new_page(viewport={"width": 1280, "height": 700}, device_scale_factor=1.25)
    with numerals.open_editor(file) as editor:
        threading.Thread(target=editor.serve_forever, daemon=True).start()
        page.goto(editor.url)
        page.wait_for_selector("text=This answer changes")
        page.fill("#try", "57")
        page.get_by_label("No boundary after sound 4", exact=True).click()
        page.mouse.move(0, 0)
        page.wait_for_selector("text=This answer changes")
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for draw in (report, review):
            picture = draw(browser, folder).quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
            picture.save(DOCS / f"{draw.__name__}.png", optimize=True)
