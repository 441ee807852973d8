import pytest

import numerals
from numerals.checks import errors
from numerals.errors import InputError

LAYERS = ("TOKENS", "MORPHEMES", "COGIDS", "FORMULA")


def stored(path):
    return {numeral.number: numeral.row for numeral in numerals.load(path).numerals()}


@pytest.mark.parametrize("name", ["list.tsv", "list.csv", "list.xlsx"])
def test_an_answer_spreads_as_it_does_in_a_spreadsheet(seat, table, words, name):
    page = seat(path := table(words, name))
    bare = path.read_bytes()
    key = page.key(NUMBER="23")
    assert page.question(key)["word"]["tokens"] == "d u r a l + f a s i + j a + s i v"
    preview = page.preview(key, cuts=[5, 11])
    assert path.read_bytes() == bare
    assert page.say(23, cuts=[5, 11])["changes"] == preview["changes"]
    rows = stored(path)
    assert (rows[23]["CONFIDENCE"], rows[23]["PROVENANCE"]) == ("1", "corrected")
    assert [len(morph.split()) for morph in rows[26]["TOKENS"].split("+")] == [5, 6, 4]
    assert "26" in [change["after"]["number"] for change in preview["changes"]["items"]]
    again = {int(row["NUMBER"]): row for row in numerals.annotate(path)}
    assert all(again[n][layer] == row[layer] for n, row in rows.items() for layer in LAYERS)
    assert errors(numerals.check(path)) == []


def test_the_users_rows_outlast_answers_that_contradict_them(seat, table, words):
    page = seat(path := table(words))
    page.say(23, cuts=[5, 9, 11])
    answered = stored(path)[23].cells
    page.say(24, cuts=[2, 11])
    page.say(25, cuts=[])
    assert stored(path)[23].cells == answered
    assert "+" not in stored(path)[25]["TOKENS"]
    assert page.overview()["open"] == len(words) - 3
    page.hand_back(page.key(NUMBER="25"))
    assert stored(path)[25]["PROVENANCE"] == "machine-made"


def test_a_new_morpheme_gets_a_gloss_of_its_own(seat, table, words):
    page = seat(path := table(words))
    page.say(23, cuts=[5, 7, 9, 11])
    assert len(set(stored(path)[23]["MORPHEMES"].split())) == 5
    assert "gloss-split" not in [finding.code for finding in numerals.check(path)]


def test_the_queue_is_the_review_column(seat, table, words):
    page = seat(path := table(words))
    page.say(12, tokens="f a s i + j a + d u r a l")
    ranked = sorted((int(r["REVIEW"]), str(n)) for n, r in stored(path).items() if r["REVIEW"])
    skipped = []
    for _, number in ranked:
        asked = page.question(language="list", skipped=skipped)["word"]
        assert asked["number"] == number
        skipped.append(asked["key"])


def test_a_moved_boundary_keeps_the_labels_of_an_annotated_row(seat, annotated):
    before = annotated.read_bytes()
    page = seat(annotated)
    page.answer(page.key(ID="2"), "b a", cuts=[])
    assert annotated.read_bytes() == before
    page.answer(page.key(ID="3"), "b a + p e/i", tokens="b a + p e")
    assert stored(annotated)[3]["COGIDS"] == "2 3"
    assert stored(annotated)[3]["MORPHEMES"].startswith("two ")
    assert annotated.read_bytes().splitlines()[:4] == before.splitlines()[:4]


def test_a_wrong_or_outdated_answer_is_refused(seat, annotated):
    before, page = annotated.read_bytes(), seat(annotated)
    with pytest.raises(InputError, match="put spaces around"):
        page.answer(page.key(ID="2"), "b a", tokens="b+a")
    with pytest.raises(InputError, match="has become 'b a'"):
        page.answer(page.key(ID="2"), "b o", cuts=[1])
    assert annotated.read_bytes() == before


def test_a_gloss_is_edited_once(seat, table, words):
    page = seat(path := table(words))
    page.say(31, cuts=[3, 7, 9])
    page.morpheme(**page.about("j a"), field="gloss", text="and then")
    rows = stored(path)
    assert all(("and_then" in rows[n]["MORPHEMES"]) == (" ja " in words[n]) for n in words)
    assert page.overview()["open"] >= len(words) - 2


def test_underlying_forms_splits_and_merges_reach_every_word(seat, annotated):
    page = seat(annotated)

    def layers():
        return [[row[name] for name in LAYERS[:3]] for row in stored(annotated).values()]

    start = layers()
    page.split(**page.about("p i"), sounds=["p", "e"])
    assert layers() == [*start[:2], ["b a + p e", "two one2", "2 3"]]
    page.merge(**page.about("p e"), into=1, into_was="p i")
    assert layers() == start
    page.morpheme(**page.about("b a"), field="underlying", text="b a n")
    assert [tokens for tokens, *_ in layers()] == ["p  i", "b a -/n", "b a -/n + p e/i"]


def test_morphemes_of_a_draft_are_merged(seat, table, words):
    page = seat(path := table({n: w.replace("sivfasi", "trofasi") for n, w in words.items()}))
    three = page.about("s i v")
    page.merge(**page.about("t r o"), into=three["cognate"], into_was="s i v")
    thirties = [row for number, row in stored(path).items() if number >= 30]
    assert {row["COGIDS"].split()[0] for row in thirties} == {stored(path)[3]["COGIDS"]}
    assert errors(numerals.check(path)) == []


def test_a_value_is_stated_in_the_formulas(seat, table, words):
    page = seat(path := table({n: word for n, word in words.items() if n < 10 or n in (20, 30)}))
    page.say(20, cuts=[5])
    page.say(30, cuts=[3])
    with pytest.raises(InputError, match="adds up"):
        page.morpheme(**page.about("f a s i"), field="value", text="77")
    for value, formulas in [("", ["2*[10]", "3*[10]"]), ("10", ["2*10", "3*10"])] * 2:
        page.morpheme(**page.about("f a s i"), field="value", text=value)
        assert [stored(path)[number]["FORMULA"] for number in (20, 30)] == formulas
