"""Size and speed of a site, and of its largest pages in Chromium, for docs/results.md.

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

from numerals.io.output import write_table
from numerals.tables import Table, render

PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def long_list(path):
    """The numbers to 10,000 in a made-up language."""
    digits = ["", "mek", "dural", "siv", "kanto", "pelu", "rosh", "tabin", "gwel", "nuzo"]
    powers = ["", "fasi", "loxa", "zemu", "hoge"]
    rows = []
    for number in range(1, 10_001):
        places = zip(map(int, str(number)[::-1]), powers, strict=False)
        parts = [digits[digit] + power for digit, power in places if digit]
        rows.append([number, " ".join(reversed(parts))])
    write_table(path, ["NUMBER", "FORM"], rows)
    return path


def site_row(name, paths, out):
    command = [NUMERALS, "report", *paths, "--out", out]
    seconds = wall_seconds(lambda: subprocess.run(command, check=True))
    size = sum(path.stat().st_size for path in out.rglob("*") if path.is_file())
    return [name, len(list((out / "languages").iterdir())), seconds, size / 1e6]


def browser_note(long_page, index):
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        def seconds(action):
            return f"{wall_seconds(lambda: (action(), page.evaluate(PAINTED))):.1f} s"

        long = seconds(lambda: page.goto(long_page.as_uri()))
        opening = seconds(lambda: page.goto(index.as_uri()))
        head = page.locator("#table th", has_text="Opacity").element_handle()
        sorting = seconds(lambda: head.dispatch_event("click"))
        searching = seconds(lambda: page.fill("#search", "bantu"))
    return (
        f"In headless Chromium the long page opens in {long}. The last overview opens in "
        f"{opening}, sorts in {sorting} and searches in {searching}."
    )


if __name__ == "__main__":
    data = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        corpora = {
            "the sample": [],
            "CoSiNuS, 1-99": [data / "cosinus-99"],
            "10,000 words, all inferred": [long_list(Path(folder, "long.tsv"))],
            "Numeralbank, all inferred": [data / "numeralbank"],
        }
        sites = [Path(folder, str(number)) for number in range(len(corpora))]
        rows = [site_row(*corpus, out) for corpus, out in zip(corpora.items(), sites, strict=True)]
        browsed = browser_note(sites[-2] / "languages/long.html", sites[-1] / "index.html")
    notes = [browsed, f"Measured on {machine()}."]
    table = Table(["data", "languages", "seconds", "MB"], rows, notes=notes, digits=1)
    write_block("report-speed", render(table, "markdown"))
