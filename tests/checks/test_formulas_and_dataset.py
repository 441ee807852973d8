import pytest

import numerals


@pytest.mark.parametrize(
    ("formula", "fine"),
    [
        *[(text, True) for text in ("", "21", "1+2*10", "2*[10]+1", "-9+30", "1+40/2", "3*(5+2)")],
        *[(text, False) for text in ("2*10+2", "hello", "21**1", "1/0", "=21", "(21", "[]")],
    ],
)
def test_a_formula_must_give_its_number(tmp_path, formula, fine):
    (tmp_path / "a.tsv").write_text(f"NUMBER\tFORM\tFORMULA\n21\tword\t{formula}\n")
    found = [(finding.line, finding.code) for finding in numerals.check(tmp_path)]
    assert found == ([] if fine else [(2, "bad-formula")])


def test_a_broken_bibliography_and_a_forgotten_sheet_are_found(tmp_path):
    (tmp_path / "raw" / "done").mkdir(parents=True)
    (tmp_path / "etc").mkdir()
    for name in ("raw/A.tsv", "raw/done/A.tsv", "raw/B.tsv"):
        (tmp_path / name).write_text("NUMBER\tFORM\n1\tword\n")
    (tmp_path / "etc" / "languages.csv").write_text("ID\nA\nB\n")
    (tmp_path / "etc" / "sources.bib").write_text("@book{A,\n title={x}\n year={1}\n}\n")
    found = [(finding.line, finding.code) for finding in numerals.check(tmp_path)]
    assert found == [(3, "bad-bibliography"), (1, "unread-sheet")]
