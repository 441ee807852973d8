import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from numerals.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def page(browser):
    """A page that lists its `errors` and the address of all its `requests`."""
    with browser.new_context() as context:
        page = context.new_page()
        page.errors, page.requests = [], []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        page.on("request", lambda request: page.requests.append(request.url))
        yield page
