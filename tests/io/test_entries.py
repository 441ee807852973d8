import pytest

from numerals import annotate, build, check, load
from numerals.io.entries import row_entries
from numerals.io.profile import Profile


def entries(path, profile=None):
    (system,) = load(path).systems
    return [row.entry for row in row_entries(system, profile)]


def sounds(entry):
    return " ".join("| " * (i in entry.breaks) + sound for i, sound in enumerate(entry.sounds))


def test_the_form_is_the_word_as_spelled(table):
    words = {1: "Mek (m.)", 2: "d’ural or tural", 12: "Fasi\u00adja-d’ural", 13: "—", 14: "NA"}
    found = [entry and entry.form for entry in entries(table(words))]
    assert found == ["Mek", "d’ural", "Fasi\u00adja-d’ural", None, None]


@pytest.mark.parametrize("spelling", ["Form", "Orthography", "Word (spelling)", "Value"])
@pytest.mark.parametrize("ipa", ["IPA", "Transcription", "Form (IPA)"])
def test_sounds_come_from_the_ipa_beside_a_spelling(table, spelling, ipa):
    cells = [("shoo", "[ʃuː]"), ("shoo ta", "/ʃuː ta/"), ("ta", "?"), ("", "mek")]
    path = table([{"Number": n, spelling: a, ipa: b} for n, (a, b) in enumerate(cells, 1)])
    assert [(entry.form, sounds(entry)) for entry in entries(path)] == [
        ("shoo", "ʃ uː"),
        ("shoo ta", "ʃ uː | t a"),
        ("ta", "t a"),
        ("mek", "m e k"),
    ]


def test_ipa_with_a_space_after_each_sound(table):
    (entry,) = entries(table([{"NUMBER": 1, "FORM": "tsai na", "IPA": "ts a i n a"}]))
    assert sounds(entry) == "ts a i | n a"


@pytest.mark.parametrize("segments", ["[]", "NA", "nan", "?", "['t', 'a']", "th/t h/ a"])
def test_segments_as_lexibank_and_scripts_write_them(table, segments):
    path = table([{"Number": 1, "Form": "ta", "Segments": segments}])
    assert (sounds(entries(path)[0]), check(path)) == ("t a", [])


def test_the_plus_of_bare_segments_is_a_space_and_no_annotation(table):
    path = table([{"Number": 11, "Form": "sha me", "Segments": "sh/ʃ a _ m e + t a"}])
    (entry,) = entries(path)
    assert (sounds(entry), entry.known) == ("ʃ a | m e | t a", None)
    assert load(path).systems[0].annotated == ()


@pytest.mark.parametrize(
    ("given", "glosses"),
    [
        (["hand", "pile", "pile-hand", "twenty"], ["hand", "pile", "pile hand", ""]),
        (["five", "ten", "ten=five", "two ten"], ["five", "ten", "ten five", "two ten"]),
        (["five", "ten", "fifteen", "twenty"], [""] * 4),
        (["cinco", "diez", "quince", "veinte"], [""] * 4),
        (["5", "10", "10+5", "2 x 10"], [""] * 4),
        (["?", "NA", "ten + five", "'a whole man'"], ["", "", "ten five", ""]),
    ],
)
@pytest.mark.parametrize("column", ["Gloss", "MORPHEMES"])
def test_the_users_glosses_arrive_and_translations_do_not(table, column, given, glosses):
    words = zip([5, 10, 15, 20], ["pelu", "fasi", "fasi-pelu", "duralfasi"], given, strict=True)
    path = table([{"NUMBER": n, "FORM": form, column: gloss} for n, form, gloss in words])
    assert [" ".join(entry.glosses) for entry in entries(path)] == glosses
    assert check(path) == []


def test_what_the_model_filled_in_a_build_is_not_taken_for_the_users(table, tmp_path):
    build(table([{"NUMBER": 1, "TOKENS": "m e", "MORPHEMES": "one"}]), tmp_path / "cldf")
    (row,) = row_entries(load(tmp_path / "cldf").systems[0])
    assert (row.numeral.row["FORMULA"], row.kept) == ("1", {"TOKENS", "MORPHEMES"})


def test_a_profile_sees_the_form_before_anything_is_stripped(table):
    pairs = {"//": "ǁ", "=": "ǂ", "?": "ʔ", "n-g": "n ɡ", "a a": "aː", "(": "NULL", "a": "a"}
    profile = Profile.read(table([{"Grapheme": g, "IPA": s} for g, s in pairs.items()], "p.tsv"))
    found = entries(table({1: "//a (rare)", 2: "a =a?", 3: "an-ga", 4: "a a-a / aa"}), profile)
    assert list(map(sounds, found)) == ["ǁ a", "a | ǂ a ʔ", "a n ɡ a", "aː | a"]


def test_a_datasets_profile_is_used_unless_another_is_named(table, tmp_path):
    for folder in ("raw", "etc/orthography"):
        (tmp_path / folder).mkdir(parents=True)
    table({1: "xa", 2: "xax"}, "raw/toy.tsv")
    table([{"Grapheme": "x", "IPA": "ʃ"}], "etc/orthography.tsv")
    assert entries(tmp_path)[1].sounds[0] == "ʃ"
    table([{"Grapheme": "x", "IPA": "χ"}], "etc/orthography/Toy.tsv")
    assert entries(tmp_path / "raw/toy.tsv")[1].sounds[0] == "χ"
    assert entries(tmp_path, Profile((("x", "s"),)))[1].sounds[0] == "s"


def test_a_gloss_is_no_word_where_the_profile_has_an_apostrophe(table):
    profile = Profile((("'", "ʔ"), ("a", "a"), ("m", "m")))
    found = entries(table({1: "ma 'a'", 2: "ma'a 'pair'"}), profile)
    assert [sounds(entry) for entry in found] == ["m a | ʔ a ʔ", "m a ʔ a"]


def test_a_placeholder_that_a_script_has_split_is_no_word(table):
    cells = [("NULL", "N U L L"), ("n/a", "n / a"), ("na", "n a")]
    path = table([{"Number": n, "Form": a, "Segments": b} for n, (a, b) in enumerate(cells, 1)])
    assert [entry and sounds(entry) for entry in entries(path)] == [None, None, "n a"]


def test_a_build_follows_the_words_that_were_corrected_in_a_draft(table, tmp_path):
    path = tmp_path / "draft.tsv"
    annotate(table({1: "mek", 2: "dural", 3: "siv"})).write(path)
    text = path.read_text("utf-8")
    for old, new in [("mek", "mak"), ("dural", "?"), ("siv", "siv (m.)")]:
        text = text.replace(f"\t{old}\t", f"\t{new}\t")
    path.write_text(text, "utf-8")
    build(path, tmp_path / "cldf")
    rows = [numeral.row for numeral in load(tmp_path / "cldf").numerals()]
    assert [(row["FORM"], row["TOKENS"], row["MORPHEMES"]) for row in rows] == [
        ("mak", "m a k", ""),
        ("siv", "s i v", "three"),
    ]
