import json

import pytest

from numerals.errors import InputError
from numerals.mbl import MemoryLearner
from numerals.mbl.inflection import EXAMPLE, Entry, Inflector, read_entries
from numerals.mbl.inflection.averaging import ratings_by_setting

NOUNS = """Singular;Plural;Gender;Class
Hund;Hunde;m;e
Fund;Funde;m;e
Stund;Stunden;f;en
Rund;Runden;f;en
"""


def inflector(*pairs, **options):
    return Inflector(**options).fit(Entry(*pair.split(">")) for pair in pairs)


@pytest.fixture
def inflect(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nouns.csv").write_text(NOUNS)

    def run(words):
        status, output, error = cli("numerals", "inflect", *words.split(), "--format", "json")
        return json.loads(output) if status == 0 else error

    return run


def test_candidates_share_the_votes_and_name_their_analogies():
    (found,) = Inflector().fit(read_entries(EXAMPLE)).candidates(["spling"])
    assert {"splung", "splang", "splinged"} <= {candidate.form for candidate in found}
    assert sum(candidate.rating for candidate in found) == pytest.approx(1)
    splung = next(candidate for candidate in found if candidate.form == "splung")
    assert {"cling", "fling"} <= {analogy.entry.word for analogy in splung.analogies}


@pytest.mark.parametrize(
    ("pair", "word", "form"),
    [
        ("S IH0 NG>S AE2 NG", "s p l ih1 ng", "S P L AE1 NG"),
        ("W EY1 T>W EY1 T IH0 D", "B L AE1 T", "B L AE1 T IH0 D"),
        ("ˈhɔnt>ˈhɔn.də", "ˈrɔnt", "ˈrɔndə"),
        ("ɹ aɪ d>ɹ oʊ d", "b aɪ z", "b oʊ z"),
        ("Vater>Väter", "Acker", "Äcker"),
        ("Apfel>Äpfel", "Nagel", "Nägel"),
        ("WALK>WALKED", "BLIK", "BLIKED"),
        ("Auto>Autos", "LKW", "LKWs"),
        ("sing>sang", "SPLING", "SPLANG"),
        ("WALK>WALKED", "blik", "bliked"),
    ],
)
def test_forms_are_written_as_the_word_is(pair, word, form):
    assert inflector(pair).inflect(word) == form


def test_the_search_widens_until_a_change_fits():
    learner = MemoryLearner(weighting="none")
    assert inflector("sing>sang", "walk>walked", learner=learner).inflect("song") == "songed"
    assert inflector("sing>sang").inflect("song") == ""


def test_the_command_uses_gender_labels_and_tables_of_new_words(inflect, tmp_path):
    assert inflect("Pund --gender f --pairs nouns.csv")[0]["form"] == "Punden"
    assert inflect("Pund --gender M --pairs nouns.csv --label-column class")[0]["class"] == "e"
    (tmp_path / "new.tsv").write_text("word\tform\tgender\nPund\tPunde\tm\nPund\tPunds\tm\n")
    likely, unbacked = inflect("--words new.tsv --pairs nouns.csv --rate")
    assert likely["rating"] > 0.5
    assert likely["analogies"] == "Hund → Hunde, Fund → Funde"
    assert (unbacked["form"], unbacked["rating"]) == ("Punds", 0)


def test_frequent_words_attract(inflect, tmp_path):
    (tmp_path / "verbs.csv").write_text("word,form,n\nsing,sang,900\nping,pinged,\nding,dinged,1\n")
    plain = "ling --pairs verbs.csv -k1 --metric overlap"
    assert inflect(plain)[0]["form"] == "linged"
    assert (
        inflect(f"{plain} --exemplar-weighting frequency --frequency-column n")[0]["form"] == "lang"
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "name a word"),
        ("a b --rate c", "one WORD"),
        ("a --rate", "has no form to rate"),
        ("a --syllables 99", "1-8 syllables"),
        ("a --pairs nouns.csv --label-column kind", "nouns.csv:1: has no column kind"),
        ("a --pairs nouns.csv --gender x", "none of f, m"),
        ("a --pairs nouns.csv --notation arpabet", "nouns.csv:2: HUND in 'Hund' is not ARPAbet"),
        ("a --pairs nouns.csv --pronunciation-column class", "needs a pronunciation"),
        ("a --pairs nouns.csv --frequency-column class", "nouns.csv:2: the frequency 'e'"),
        ("a --decay-rate 2", "goes with --decay exponential"),
        ("a --average", "goes with --rate"),
        ("a --rate b --average -k 3", "sets the features and the learner itself"),
        ("a" * 300, "from 1 to 250"),
    ],
)
def test_refusals(inflect, words, message):
    assert message in inflect(words)


def test_the_search_reaches_the_farthest_pair_and_past_an_exact_match():
    linear = MemoryLearner(k=3, weighting="none", decay="linear")
    assert inflector("sing>sang", "walk>walked", learner=linear).inflect("song") == "songed"
    exact = MemoryLearner(exact_match="always")
    pairs = "obatatata>ubatatata", "walk>walked"
    assert inflector(*pairs, learner=exact).inflect("ibatatata") == "ibatatataed"


def test_cells_with_variants_remarks_and_placeholders():
    fitted = inflector("Wort>Wörter, Worte (rare)", "Ort>Orte/Örter", "Milch>-", "Sand>?", "Eis>NA")
    assert [entry.form for entry in fitted.entries_] == ["Wörter", "Worte", "Orte", "Örter"]
    assert [entry.word for entry in fitted.left_out_] == ["Milch", "Sand", "Eis"]
    assert {candidate.form for candidate in fitted.candidates(["Bort"])[0]} == {"Borte", "Börter"}
    assert inflector("/hɔnt/>/hɔntə/").inflect("/rɔnt/") == "rɔntə"
    assert [e.form for e in inflector("mata>ma~mata ~ matas").entries_] == ["ma~mata", "matas"]


@pytest.mark.parametrize(("cell", "message"), [("-e", "only an ending"), ("Tag(e)s", "write out")])
def test_abbreviated_forms_are_refused(cell, message):
    with pytest.raises(InputError, match=message):
        inflector(f"Tag>{cell}")


def test_a_phrase_does_not_make_a_table_one_of_spaced_sounds():
    fitted = inflector("kæt>kæts", "bɛd>bɛdz", "ʃɪp>ʃɪps", "flaʊə bɛd>flaʊə bɛdz")
    assert [fitted.inflect(word) for word in ("blɪp", "bɪɡ ʃɛd")] == ["blɪps", "bɪɡ ʃɛdz"]


def test_a_prefix_is_chosen_by_the_start_of_the_word():
    ends = "ola", "ute", "iri", "ano"
    pairs = [
        f"{s}{end}>{prefix}{s}{end}" for s, prefix in (("bak", "m"), ("dak", "n")) for end in ends
    ]
    fitted = inflector(*(pair.replace("ak", "akat") for pair in pairs))
    assert [fitted.inflect(word) for word in ("bemola", "demola")] == ["mbemola", "ndemola"]


def test_a_word_in_another_notation_gets_a_notice(cli):
    assert "No known word has ŋ ɪ" in cli("numerals", "inflect", "splɪŋ")[2]
    assert not cli("numerals", "inflect", "quix")[2]


def test_the_average_is_that_of_the_grid(inflect):
    (row,) = inflect("Pund --gender f --rate Punden --average --pairs nouns.csv")
    each = list(ratings_by_setting(read_entries("nouns.csv"), [Entry("Pund", "Punden", "f")]))
    assert len(each) == 648
    assert row["rating"] == pytest.approx(sum(rating for (rating,) in each) / 648, abs=1e-3)
