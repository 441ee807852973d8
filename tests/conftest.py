import csv
import math
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from numerals import parallel
from numerals.cli import main
from numerals.io.output import write_table

PATIENCE_MS = 180_000

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")
# Hypothesis would draw constants from the modules that earlier tests happen to have imported.
providers._get_local_constants = lambda: providers._local_constants
# On a busy machine, a short job would move to workers, which see no test's patches.
parallel._WORTH_WORKERS_SECONDS = math.inf


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"shared_data", "browser"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def shared_data():
    """The folder of published data that NUMERALS_DATA names."""
    if not os.environ.get("NUMERALS_DATA"):
        pytest.skip("NUMERALS_DATA names no folder of published data")
    return Path(os.environ["NUMERALS_DATA"]).resolve()


@pytest.fixture
def cli(capsys):
    """Run `cli("numerals", "check", path)` in this process: status, output and messages."""

    def run(program, *words):
        entry = {"numerals": main.numerals, "numerals-bench": main.numerals_bench}[program]
        try:
            status = entry([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("no Chromium on PATH")
    playwright.expect.set_options(timeout=PATIENCE_MS)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def expect(browser):
    """Playwright's assertions, which wait until they hold. Read a page through them alone."""
    return pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def page(browser):
    """A page that lists its `errors` and the address of all its `requests`."""
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.errors, page.requests = [], []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        page.on("request", lambda request: page.requests.append(request.url))
        yield page


UNITS = ["mek", "dural", "siv", "kanto", "pelu", "rosh", "tabin", "gwel", "nuzo"]


def decimal(number):
    """A regular invented language: 23 is `duralfasi ja siv`."""
    tens, unit = divmod(number, 10)
    head = "" if not tens else "fasi" if tens == 1 else f"{UNITS[tens - 1]}fasi"
    return " ja ".join(filter(None, [head, UNITS[unit - 1] if unit else ""]))


@pytest.fixture
def table(tmp_path):
    """Write rows, given as dicts or as a mapping from number to form, and return the path."""

    def write(rows, name="list.tsv"):
        if isinstance(rows, dict):
            rows = [{"NUMBER": number, "FORM": form} for number, form in rows.items()]
        columns = list(dict.fromkeys(column for row in rows for column in row))
        write_table(tmp_path / name, columns, [[row.get(c, "") for c in columns] for row in rows])
        return tmp_path / name

    return write


@pytest.fixture
def regular():
    return {number: decimal(number) for number in range(1, 100)}


@pytest.fixture
def read():
    def rows(path):
        with path.open(encoding="utf-8", newline="") as stream:
            return list(csv.DictReader(stream, delimiter="\t"))

    return rows
