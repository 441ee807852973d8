import csv
import io
import json

from hypothesis import given
from hypothesis import strategies as st

from numerals.tables import Table, render


@given(
    st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1)
    | st.sampled_from(["a\rb", '"', "\t"])
)
def test_records_keep_text_verbatim(text):
    table = Table(["text", "share", "none"], [[text, 1 / 3, float("nan")]], "Title", ["Note"])
    read = list(csv.reader(io.StringIO(render(table, "tsv"), newline=""), delimiter="\t"))
    assert read == [["text", "share", "none"], [text, repr(1 / 3), ""]]
    assert json.loads(render(table, "json")) == [{"text": text, "share": 1 / 3, "none": None}]


def test_text_stays_text_for_people():
    table = Table(["name"], [["<b>*a*|_b_ \\input{x} 5% &\nc"], ["007"]])
    assert r"\<b\>\*a\*\|\_b\_ \\input{x} 5% \& c" in render(table, "markdown")
    assert r"\textbackslash{}input\{x\} 5\% \& c" in render(table, "latex")
    assert "007" in render(table)
