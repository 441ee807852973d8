import pytest

import numerals
from numerals import InputError

PAIRS = [(1, "mek"), (2, "dural"), (3, "siv")]


def words(corpus):
    return [(numeral.number, numeral.form) for numeral in corpus.numerals()]


@pytest.mark.parametrize("make", [list, dict, iter, lambda pairs: [list(p) for p in pairs]])
def test_pairs_are_a_list_of_words(make):
    assert words(numerals.load(make(PAIRS))) == PAIRS


@pytest.mark.parametrize("source", [[], 7, ["mek", "dural"], [("mek", 1)], [(1, "a", "b")]])
def test_what_is_no_pairs_is_refused(source):
    with pytest.raises(InputError, match="pair"):
        numerals.load(source)


def test_a_draft_is_read_as_its_file_and_keeps_its_dataset(table, tmp_path):
    table([{"ID": "toy", "FAMILY": "Toyan"}], "languages.csv")
    draft = numerals.annotate(table(dict(PAIRS), "toy.tsv"))
    draft.write(tmp_path / "draft.tsv")
    held, saved = numerals.load(draft), numerals.load(tmp_path / "draft.tsv")
    assert [(n.row.line, n.row.cells) for n in held.numerals()] == [
        (n.row.line, n.row.cells) for n in saved.numerals()
    ]
    assert held.systems[0].language["FAMILY"] == "Toyan"
    assert numerals.check(draft) == []
    assert numerals.build(draft, tmp_path / "cldf").forms == 3


def test_languages_are_chosen_alike_everywhere(table):
    names = ("Upper_Toy", "Lower", "Far")
    path = table([{"DOCULECT": name, "NUMBER": 1, "TOKENS": "a/"} for name in names])
    for chosen in ("upper toy, FAR", ["Upper_Toy", "far"]):
        assert [s.language.id for s in numerals.load(path, chosen).systems] == ["Far", "Upper_Toy"]
        assert [found.line for found in numerals.check(path, languages=chosen)] == [2, 4]
    with pytest.raises(InputError, match="no language 'Near'; the data has Far, Lower"):
        numerals.load(numerals.load(path), languages="Near")


def test_a_system_has_the_declared_values_that_concern_it(table):
    declared = [("toy", "a"), ("", "b"), ("Other", "c")]
    table([{"DOCULECT": name, "MORPHEME": m, "VALUE": 5} for name, m in declared], "values.csv")
    (system,) = numerals.load(table(dict(PAIRS), "Toy.tsv")).restricted_to({1}).systems
    assert [row["MORPHEME"] for row in system.values] == ["b", "a"]


def test_a_draft_of_pairs_owes_nothing_to_the_working_directory(table, tmp_path, monkeypatch):
    table([{"ID": "toy"}], "languages.csv")
    monkeypatch.chdir(tmp_path)
    draft = numerals.annotate(numerals.annotate(PAIRS))
    assert numerals.check(draft) == []
    assert numerals.build(draft, tmp_path / "cldf").forms == 3
