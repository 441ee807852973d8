import shutil
import subprocess

import pytest

from numerals.report.build import write_report
from numerals.tables import Table, render

pytestmark = pytest.mark.slow

FORMS = ["fi--ffl", "k'a!`x", "a$b%c#d&e", "tʰaŋɡʷə", "семь", "შვიდი", "五十"]


@pytest.fixture
def compiled(tmp_path):
    """The text of each page."""
    if not (shutil.which("xelatex") and shutil.which("pdftotext")):
        pytest.skip("no xelatex or pdftotext")
    if subprocess.run(["kpsewhich", "gb4e.sty", "booktabs.sty"], capture_output=True).returncode:
        pytest.skip("no gb4e or booktabs")

    def pages(source):
        (tmp_path / "paper.tex").write_text(source, "utf-8")
        for command in (["xelatex", "-halt-on-error", "paper"], ["pdftotext", "paper.pdf"]):
            subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, check=True)
        assert "Missing character" not in (tmp_path / "paper.log").read_text("utf-8", "replace")
        return (tmp_path / "paper.txt").read_text("utf-8").split("\f")[:-1]

    return pages


def test_examples_keep_every_letter_and_stay_on_one_page(compiled, table, regular, tmp_path):
    words = {number: regular[number] for number in range(1, 31)} | dict(enumerate(FORMS, 31))
    write_report(table(words), tmp_path / "site")
    pages = compiled((tmp_path / "site/latex/list.tex").read_text("utf-8"))
    text = "".join(pages)
    assert all(form in text for form in FORMS[:-1])
    assert FORMS[-1] in text or "[U+4E94]" in text.replace(" ", "")
    assert len(pages) > 3
    for number in words:
        assert any(f"({number})" in page and f"‘{number}’" in page for page in pages), number


def test_a_table_has_booktabs_and_no_dashes_for_hyphens(compiled):
    body = render(Table(["form"], [["a--b"], ["k'a!`x"]]), "latex")
    assert all(rule in body for rule in (r"\toprule", r"\midrule", r"\bottomrule"))
    preamble = r"\documentclass{article}\usepackage{fontspec,booktabs}\begin{document}"
    (page,) = compiled(preamble + body + r"\end{document}")
    assert "a--b" in page and "k'a!`x" in page
