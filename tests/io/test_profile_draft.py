import pytest

import numerals
from numerals.io.profile_draft import draft_profile

WORDS = {
    1: "Chaa",
    2: "nga'a",
    3: "ßyo (rare)",
    4: "//eno",
    5: "chaa-nga'a",
    6: "?",
    7: "kʰõtsʰots",
}


def test_an_uncorrected_profile_changes_nothing(table, cli, read, tmp_path):
    path, profile = table(WORDS), tmp_path / "profile.tsv"
    assert cli("numerals", "profile", path, "--out", profile)[0] == 0
    rows = {row["Grapheme"]: row for row in read(profile)}
    assert (rows["ch"]["IPA"], rows["ch"]["Frequency"]) == ("c h", "2")
    assert rows["ch"]["Examples"] == "Chaa, chaa-nga'a" and rows["ch"]["Note"].endswith("tʃ?")
    assert (rows["kʰ"]["Note"], rows["//"]["IPA"]) == ("", "ǁ") and "r" not in rows
    assert rows["ß"]["Note"].startswith("not IPA")
    plain, profiled = numerals.annotate(path), numerals.annotate(path, profile=profile)
    assert [row["TOKENS"] for row in profiled] == [row["TOKENS"] for row in plain]
    assert "unknown-grapheme" not in {problem.code for problem in profiled.problems}


def test_a_corrected_profile_is_not_lost(table, cli, tmp_path):
    (profile := tmp_path / "profile.tsv").write_text("my work")
    assert cli("numerals", "profile", table(WORDS), "--out", profile)[0] == 2
    assert draft_profile(table(WORDS)).write(profile, force=True).read_text() == "my work"


@pytest.mark.parametrize("column", ["TOKENS", "IPA"])
def test_given_sounds_decide(table, column):
    given = {"chaya": "tʃ a j a", "taax": "t aː k s", "tho": "t o", "ngo": "n g o", "shi": ""}
    rows = [{"NUMBER": n, "FORM": f, column: s} for n, (f, s) in enumerate(given.items(), 1)]
    sounds = {grapheme: ipa for grapheme, ipa, *_ in draft_profile(table(rows)).rows}
    wanted = {"ch": "tʃ", "y": "j", "x": "k s", "aa": "aː", "th": "t", "sh": "s h"}
    assert {grapheme: sounds[grapheme] for grapheme in wanted} == wanted
    assert "ng" not in sounds
