"""The examples in the docs run, their links lead somewhere, and their figures are fresh."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ACCURACY_SCRIPTS = ["faults", "inflection", "model", "paper", "structure"]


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
    assert [name for name, table in measured_tables() if "|" not in table] == []


def test_the_readme_repeats_measured_figures():
    headline = set(re.findall(r"0\.\d{3}\b", PAGES[0].read_text("utf-8")))
    assert headline and headline <= set(re.findall(r"0\.\d{3}\b", str(measured_tables())))


def agree(one, other):
    """But for one in the third decimal: versions of NumPy and Numba break some ties differently."""
    ours, theirs = (re.split(r"(\d\.\d{3})", text) for text in (one, other))
    figures = zip(ours[1::2], theirs[1::2], strict=True)
    return ours[::2] == theirs[::2] and all(abs(float(a) - float(b)) < 0.0015 for a, b in figures)


@pytest.mark.parametrize("script", ACCURACY_SCRIPTS)
def test_accuracy_tables_are_fresh(script, shared_data, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    read_block = import_module("pages").read_block
    for (page, name), text in import_module(script).blocks(shared_data).items():
        written, fresh = read_block(page, name), text.strip()
        # Only these tables have been seen to depend on the versions.
        same = agree(written, fresh) if script == "structure" else written == fresh
        assert same, f"run benchmarks/{script}.py:\n{text}"
