import json

import pytest

from numerals.mbl.inflection import Entry, Inflector, average_ratings, read_entries

ENDINGS = {"V;PST": "ed", "V;PRS;3;SG": "s", "V;V.PTCP;PRS": "ing"}
ROWS = [(v, v + end, tags) for v in ("walk", "jump", "talk") for tags, end in ENDINGS.items()]


@pytest.fixture
def inflect(cli, tmp_path):
    def run(*words, layout="{0}\t{1}\t{2}\n\n", header=""):
        (tmp_path / "eng").write_text(header + "".join(layout.format(*row) for row in ROWS))
        _, out, error = cli(
            "numerals", "inflect", "--pairs", tmp_path / "eng", "--format", "json", *words
        )
        return [(r["tags"], r["form"], r["rating"]) for r in json.loads(out)] if out else error

    return run


@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"header": "English verbs\t\t\n", "layout": '"{0}"\t"{1}"\t"{2}"\n'},
        {"layout": "{0}\t{2}\t{1}\r\n"},
        {"header": "lemma\tform\tfeatures\n"},
        {"layout": "{0}\t{1}\t{2}\t-\n"},
    ],
)
def test_a_word_gets_its_paradigm(inflect, shape):
    assert inflect("balk", **shape) == [(tags, "balk" + end, 1) for tags, end in ENDINGS.items()]


def test_tags_choose_the_forms(inflect):
    assert inflect("balk", "--tags", "pst; v") == [("V;PST", "balked", 1)]
    assert [form for _, form, _ in inflect("balk", "--tags", "PRS")] == ["balks", "balking"]
    assert "choose --tags from V;PST" in inflect("balk", "--tags", "N;PL")
    assert "choose --tags" in inflect("balk", "--rate", "balked")
    assert inflect("balk", "--tags", "PST", "--rate", "balks") == [("V;PST", "balks", 0)]


def test_new_words_bring_their_own_tags(inflect, tmp_path):
    (tmp_path / "new").write_text("bump\tV;PST\nbump\tN;PL\n")
    assert inflect("--words", tmp_path / "new") == [("V;PST", "bumped", 1), ("N;PL", "", None)]
    (tmp_path / "new").write_text("bump\tV;PST\nbump\n")
    assert "new:2: needs a lemma" in inflect("--words", tmp_path / "new")


def test_from_python_the_tags_are_never_mixed(inflect, tmp_path):
    inflect("balk")
    known = read_entries(tmp_path / "eng")
    assert Inflector().fit(known).inflect(Entry("balk", tags="V;PRS;3;SG")) == "balks"
    known += [Entry("sink", "sank", tags="V;PST"), Entry("wink", "winked", tags="V;PST")]
    plain = [Entry(entry.word, entry.form) for entry in known if entry.tags == "V;PST"]
    tagged = average_ratings(known, [Entry("stink", "stank", tags="V;PST")])
    assert tagged == average_ratings(plain, [Entry("stink", "stank")])
    with pytest.raises(ValueError, match="needs tags"):
        Inflector().fit(known).inflect("balk")
