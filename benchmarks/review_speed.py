"""How long the review page takes in Chromium, from a key to the result on the screen."""

import shutil
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from pages import machine, write_block
from playwright.sync_api import sync_playwright

import numerals
from numerals.io.output import write_table
from numerals.tables import Table, render

REPEATS = 5
# Resolves once the page has been drawn with another text in an element.
WATCH = """(selector) => {
  const text = () => document.querySelector(selector).textContent;
  const before = text();
  window.took = new Promise((resolve) => addEventListener("keydown", (event) => {
    const start = event.timeStamp;
    const look = () =>
      text() === before ? requestAnimationFrame(look) : resolve(performance.now() - start);
    look();
  }, { once: true, capture: true }));
}"""


def milliseconds(page, key, selector):
    # As a reader would, leave the page a moment to finish what it does unasked.
    page.wait_for_selector("body[aria-busy=false]")
    page.wait_for_timeout(500)
    page.evaluate(WATCH, selector)
    page.keyboard.press(key)
    return page.evaluate("window.took")


def cell_edit(page):
    page.keyboard.type(f"note {time.monotonic()}")
    return milliseconds(page, "Enter", "#status")


def timings(browser, file):
    with numerals.open_editor(file) as editor, browser.new_page() as page:
        threading.Thread(target=editor.serve_forever, daemon=True).start()
        page.set_default_timeout(300_000)
        page.goto(editor.url)
        shown, saved = (
            median(milliseconds(page, "2", selector) for _ in range(REPEATS))
            for selector in ("#notation", "#status")
        )
        page.keyboard.press("t")
        page.get_by_role("columnheader", name="NOTE").click()
        sort = milliseconds(page, "Alt+ArrowDown", "#grid-head")
        edits = [cell_edit(page) for _ in range(REPEATS)]
        editor.shutdown()
    return [round(value) for value in (shown, saved, sort, median(edits))]


def lists():
    grammar = numerals.learn(numerals.load(None, "Turkish"))["Turkish"]
    short = [(number, grammar.say(number)) for number in range(1, 100)]
    many = [(f"L{index}", *word) for index in range(51) for word in short]
    yield "99 words, TSV", "a.tsv", many[:99]
    yield "99 words, xlsx", "b.xlsx", many[:99]
    yield "5,049 rows in 51 languages, TSV", "c.tsv", many
    yield "5,049 rows in 51 languages, xlsx", "d.xlsx", many


if __name__ == "__main__":
    rows = []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for label, name, words in lists():
            columns = ["DOCULECT", "NUMBER", "FORM", "NOTE"]
            write_table(bare := Path(folder, "bare.tsv"), columns, [(*w, "") for w in words])
            numerals.annotate(bare).write(Path(folder, name))
            rows.append([label, *timings(browser, Path(folder, name))])
    columns = ["milliseconds", "next question", "answer saved", "sort", "cell saved"]
    table = Table(columns, rows, notes=[machine()])
    write_block("review-speed", render(table, "markdown"))
