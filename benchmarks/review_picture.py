"""Make docs/review.png: the review page on the bare words of one language of the sample."""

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

LANGUAGE = "Basque"

if __name__ == "__main__":
    words = [(n.number, n.form) for n in numerals.load(None, LANGUAGE).numerals()]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        write_table(file := Path(folder, f"{LANGUAGE}.tsv"), ["NUMBER", "FORM"], words)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 700}, device_scale_factor=1.25)
        with numerals.open_editor(file) as editor:
            threading.Thread(target=editor.serve_forever, daemon=True).start()
            page.goto(editor.url)
            page.wait_for_selector("text=This answer changes")
            page.fill("#try", "57")
            page.get_by_label("No boundary after sound 4", exact=True).click()
            page.mouse.move(0, 0)
            page.wait_for_selector("text=This answer changes")
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        DOCS / "review.png", optimize=True
    )
