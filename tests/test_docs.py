"""The examples in the docs run, their links lead somewhere, and their figures are fresh."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ACCURACY_SCRIPTS = ["faults", "inflection", "model", "paper", "prediction", "review"]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing fence is no part of the expected output.
    text = re.sub(r"^```$", "", page.read_text("utf-8"), flags=re.M)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.DocTestRunner(optionflags=flags).run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), flags=re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def measured_tables():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    return re.findall(r"<!-- ([\w-]+) -->(.*?)<!-- /\1 -->", text, flags=re.S)


def test_no_measured_table_is_empty():
    assert [name for name, table in measured_tables() if not table.strip()] == []


def test_the_readme_repeats_measured_figures():
    headline = set(re.findall(r"0\.\d{3}\b", PAGES[0].read_text("utf-8")))
    assert headline and headline <= set(re.findall(r"0\.\d{3}\b", str(measured_tables())))


@pytest.mark.parametrize("script", ACCURACY_SCRIPTS)
def test_accuracy_tables_are_fresh(script, shared_data, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    read_block = import_module("pages").read_block
    for name, text in import_module(script).blocks(shared_data).items():
        assert read_block(name) == text.strip(), f"run benchmarks/{script}.py:\n{text}"
