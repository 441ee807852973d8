from hypothesis import given, settings
from hypothesis import strategies as st

from numerals.checks import check, codes
from numerals.checks.repairs import fix
from numerals.io.output import write_table

NUMBERS = st.integers(0, 30) | st.sampled_from([100, 1000, 10**18])


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(NUMBERS, st.lists(st.sampled_from("aeiouy"), min_size=1, max_size=5)), min_size=1
    )
)
def test_any_words_get_a_verdict(tmp_path_factory, words):
    folder = tmp_path_factory.mktemp("words")
    rows = [(number, " + ".join(morphemes)) for number, morphemes in words]
    write_table(folder / "list.tsv", ("NUMBER", "TOKENS"), rows)
    write_table(folder / "values.csv", ("MORPHEME", "VALUE"), [("y", "half")])
    findings = check(folder, cannot_tell=True)
    assert {finding.code for finding in findings} <= set(codes.WAIVABLE)
    assert all(2 <= finding.line <= len(rows) + 1 for finding in findings)


CELLS = st.text('aǝ:g ɡ+-_/1"', max_size=10)


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4))
def test_repairs_add_no_error_and_leave_other_cells(tmp_path_factory, cells):
    path = tmp_path_factory.mktemp("cells") / "list.csv"
    rows = [(number, *pair, "a+ǝ") for number, pair in enumerate(cells, 1)]
    write_table(path, ("NUMBER", "TOKENS", "ALIGNMENT", "FORM"), rows)
    before = {finding.line for finding in check(path) if finding.severity == "error"}
    fix(path)
    assert {finding.line for finding in check(path) if finding.severity == "error"} <= before
    assert path.read_text("utf-8").count(",a+ǝ\n") == len(rows)
