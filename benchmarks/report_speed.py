"""Size of a site, and speed of the largest overview in Chromium, for docs/report.md.

python benchmarks/report_speed.py DATA
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pages import machine, write_block
from playwright.sync_api import sync_playwright
from timing import NUMERALS, wall_seconds

from numerals.tables import Table, render

PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def site_row(name, paths, out):
    subprocess.run([NUMERALS, "report", *paths, "--out", out], check=True)
    size = sum(path.stat().st_size for path in out.rglob("*") if path.is_file())
    return [name, len(list((out / "languages").iterdir())), size / 1e6]


def browser_note(index):
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        opening = wall_seconds(lambda: (page.goto(index.as_uri()), page.evaluate(PAINTED)))
        head = page.locator("#table th", has_text="Opacity").element_handle()
        sorting = wall_seconds(lambda: (head.dispatch_event("click"), page.evaluate(PAINTED)))
        searching = wall_seconds(lambda: (page.fill("#search", "bantu"), page.evaluate(PAINTED)))
    return (
        f"In headless Chromium the last overview opens in {opening:.1f} s, sorts in "
        f"{sorting:.1f} s and searches in {searching:.1f} s."
    )


if __name__ == "__main__":
    data = Path(sys.argv[1])
    corpora = {
        "the sample": [],
        "CoSiNuS, 1-99": [data / "cosinus-99"],
        "Numeralbank, all inferred": [data / "numeralbank"],
    }
    with tempfile.TemporaryDirectory() as folder:
        sites = [Path(folder, str(number)) for number in range(len(corpora))]
        rows = [site_row(*corpus, out) for corpus, out in zip(corpora.items(), sites, strict=True)]
        notes = [browser_note(sites[-1] / "index.html"), f"Measured on {machine()}."]
    table = Table(["data", "languages", "MB"], rows, notes=notes, digits=1)
    write_block("report.md", "report-speed", render(table, "markdown"))
