"""A build has pycldf validate only a specimen of its words, so the checks must vouch for all."""

import csv
import operator
import tempfile
from contextlib import suppress
from pathlib import Path

import pycldf
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import numerals
from numerals.publish import tables

TEXT = st.text("aé1 ,;\"'\\#[]+/-\n\r\t\x1c\x85\xa0\u2028\ufeff", max_size=4)
CELLS = {
    "DOCULECT": ["A", "A-1", "Ä", "中", "#a b"],
    "NUMBER": ["0", "1", "2", "12", "-1", "1/2", "1.5", "many", "1" + "0" * 15],
    "FORM": ["pa", "ti pa", "pa (m.)", "(rare)", "pa, ti", "?", ""],
    "TOKENS": ["p a", "p a + -/ə", "-/ə", "t i/- + p a", ""],
    "MORPHEMES": ["one", "a;b ?", ""],
    "COGIDS": ["1", "0", "2 1", "-1", "0 0", "9" * 30, ""],
    "SOURCE": ["Doe", "Doe[1;2] Roé", "doe", "Doe[]", "Doe[4\n5]", "Poe", ""],
    "NOTE": ["not attested", ""],
    "ID": [""],
    "Segments": [""],
    "Own column": [""],
}
ROWS = st.builds(
    operator.or_,
    st.fixed_dictionaries({name: st.sampled_from(usual) for name, usual in CELLS.items()}),
    st.dictionaries(st.sampled_from([*CELLS]), TEXT, max_size=2),
)


def assert_valid(build):
    dataset = pycldf.Dataset.from_metadata(build.metadata_path)
    assert dataset.validate()
    assert len(list(dataset["FormTable"])) == build.forms


@settings(max_examples=30)
@example([{"NUMBER": "2", "FORM": "ti", "Segments": "1"}], False)
@given(st.lists(ROWS, min_size=1, max_size=6), st.booleans())
def test_whatever_passes_the_checks_is_valid(monkeypatch, rows, cited):
    monkeypatch.setattr(tables, "_SPECIMEN_FORMS", 1)
    with tempfile.TemporaryDirectory() as name:
        (raw := Path(name, "raw")).mkdir()
        if cited:
            (raw / "sources.bib").write_text("@book{Doe, title={A}} @book{Roé, title={B}}", "utf-8")
        with (raw / "words.csv").open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, CELLS)
            writer.writeheader()
            writer.writerows([{"DOCULECT": "0", "NUMBER": "1", "FORM": "ko"}, *rows])
        with suppress(numerals.InputError):
            assert_valid(numerals.build(name, Path(name, "cldf"), leave_out="rows"))


@pytest.mark.parametrize("name", ["cosinus-99", "numeralbank", "sand", "uninum"])
def test_every_row_of_published_data_is_valid(shared_data, tmp_path, name):
    corpus = numerals.load(shared_data / name)
    some = [system.language.id for system in corpus.systems[:: len(corpus.systems) // 12]]
    assert_valid(numerals.build(corpus, tmp_path, languages=some, leave_out="rows"))
