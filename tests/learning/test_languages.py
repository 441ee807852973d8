"""Real languages that the priors were fitted without, or in another transcription."""

import pytest

import numerals
from numerals.annotation.numbers import english_name
from numerals.bench.review import cuts as boundaries
from numerals.bench.review import published, rounds


def counted(units, teens, tens, linker, highest):
    """The words to `highest` of a language that says the unit first."""
    words = dict(enumerate([*units.split(), *teens.split()], 1))
    for ten, word in enumerate(tens.split(), 2):
        words[10 * ten] = word
        words |= {10 * ten + n: f"{words[n]}{linker}{word}" for n in range(1, 10)}
    return {number: word for number, word in words.items() if number <= highest}


DANISH = counted(
    "en to tre fire fem seks syv otte ni",
    "ti elleve tolv tretten fjorten femten seksten sytten atten nitten",
    "tyve tredive fyrre halvtreds treds halvfjerds firs halvfems",
    "og",
    99,
)
GERMAN = counted(
    "ein zwei drei vier fünf sechs sieben acht neun",
    "zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn",
    "zwanzig dreißig vierzig",
    "und",
    40,
)


def by_number(draft):
    return {int(row["NUMBER"]): row for row in draft}


def cuts(row):
    return [len(morph.surface) for morph in numerals.Annotation.parse(row["TOKENS"]).morphs]


@pytest.mark.parametrize("one", ["en", "et"])
def test_danish_counts_half_scores(one):
    rows = by_number(draft := numerals.annotate(DANISH | {1: one}))
    formulas = [rows[number]["FORMULA"] for number in (50, 90, 92)]
    assert formulas == ["(-1/2+3)*[20]", "(-1/2+5)*[20]", "2+(-1/2+5)*[20]"]
    assert [found.base for found in numerals.describe(draft)] == ["vigesimal"]


def test_a_gloss_makes_allomorphs_and_no_other_word_worse(table):
    before = by_number(numerals.annotate(GERMAN))
    assert before[20]["MORPHEMES"] != "two ten"
    edited = before | {20: before[20] | {"MORPHEMES": "two ten"}}
    after = by_number(draft := numerals.annotate(table(list(edited.values()))))
    assert [after[n]["MORPHEMES"] for n in (2, 10, 22, 40)] == [
        *("two", "ten", "two LINK two ten", "four ten")
    ]
    assert after[20]["COGIDS"].split() == [before[2]["COGIDS"], before[10]["COGIDS"]]
    assert [after[n]["TOKENS"] for n in range(1, 20)] == [before[n]["TOKENS"] for n in range(1, 20)]
    assert list(map(cuts, after.values())) == list(map(cuts, before.values()))
    assert [f for f in numerals.check(draft) if f.severity == "error"] == []


@pytest.mark.parametrize(
    ("words", "approved"), [(DANISH, 13), (DANISH, 35), (DANISH, 50), (DANISH, 97), (GERMAN, 21)]
)
def test_to_approve_a_row_changes_no_other(table, words, approved):
    before = by_number(numerals.annotate(words))
    edited = before | {approved: before[approved] | {"CONFIDENCE": "1"}}
    after = numerals.annotate(table(list(edited.values())))
    assert [row["TOKENS"] for row in after] == [row["TOKENS"] for row in before.values()]


def test_large_numbers_go_down_to_single_morphemes():
    numbers = [*range(1, 101), 200, 1000, 2000, 10**6, 345, 11_651, 222_222, 100_100, 7_000_019]
    numbers += [100_000]
    rows = by_number(numerals.annotate({number: english_name(number) for number in numbers}))
    assert [rows[number]["FORMULA"] for number in (345, 222_222, 100_100, 7_000_019)] == [
        "3*100+4*10+5",
        "(2*100+2*10+2)*1000+2*100+2*10+2",
        "1*100*1000+1*100",
        "7*1000000+9+10",
    ]
    assert rows[200]["MORPHEMES"] == "two hundred"
    assert rows[100_000]["MORPHEMES"] == "one hundred thousand"


def test_glosses_beside_an_uncut_word_name_its_morphemes(table, regular):
    glosses = {5: "hand", 10: "bundle", 15: "bundle-and-hand"}
    rows = [{"NUMBER": n, "FORM": regular[n], "GLOSS": glosses.get(n, "")} for n in range(1, 30)]
    assert by_number(numerals.annotate(table(rows)))[25]["MORPHEMES"] == "two bundle and hand"


def test_tok_pisin_has_an_ending_on_its_multipliers():
    units = ["wan", "tu", "tri", "foa", "faiv", "sikis", "seven", "et", "nain", "ten"]
    words = dict(enumerate(units, 1))
    for number in range(11, 60):
        words[number] = f"{units[number // 10 - 1]}pela ten {words.get(number % 10, '')}".strip()
    rows = by_number(numerals.annotate(words))
    assert [(rows[n]["MORPHEMES"], rows[n]["FORMULA"]) for n in (13, 45)] == [
        ("one AFFIX ten three", "1*10+3"),
        ("four AFFIX ten five", "4*10+5"),
    ]


def test_japanese_is_not_cut_inside_a_changed_syllable():
    words = dict(
        enumerate(["ichi", "ni", "san", "yon", "go", "roku", "nana", "hachi", "kyuu", "juu"], 1)
    )
    words |= {10 * n: f"{words[n]}juu" for n in range(2, 10)}
    words |= {100 * n: f"{words[n]}hyaku" for n in (2, 4, 5, 7, 9)}
    rows = by_number(numerals.annotate(words | {100: "hyaku", 300: "sanbyaku"}))
    assert (rows[300]["TOKENS"], rows[300]["FORMULA"]) == ("s a n + b/h y a k u", "3*100")


def test_one_corrected_half_score_is_read_like_the_others(table):
    rows = by_number(numerals.annotate(DANISH))
    rows[70] |= {"TOKENS": "h a l v + f j e r + d s"}
    after = by_number(numerals.annotate(table(list(rows.values()))))
    assert [after[n]["FORMULA"] for n in (70, 71)] == ["(-1/2+4)*[20]", "1+(-1/2+4)*[20]"]
    assert len({after[n]["COGIDS"].split()[0] for n in (50, 70, 90)}) == 1


def test_a_corrected_word_is_read_by_the_forms_that_it_resembles(table):
    words = ["moja", "mbili", "tatu", "nne", "tano", "sita", "saba", "nane", "tisa", "kumi"]
    rows = [{"NUMBER": n, "FORM": word, "TOKENS": ""} for n, word in enumerate(words, 1)]
    rows += [{"NUMBER": 10 + n, "FORM": f"kumi na {words[n - 1]}"} for n in range(1, 10)]
    rows += [{"NUMBER": 72, "FORM": "sabini na mbili", "TOKENS": "s a b + i n i + n a + m b i l i"}]
    assert by_number(numerals.annotate(table(rows)))[72]["FORMULA"] == "7*10+2"


def test_a_declared_value_steers_the_rows_of_the_model(table, tmp_path):
    draft = numerals.annotate(GERMAN)
    ending = by_number(draft)[40]["MORPHEMES"].split()[1]
    table([{"MORPHEME": ending, "VALUE": "none"}], "values.tsv")
    after = by_number(numerals.annotate(table(list(draft))))
    assert (by_number(draft)[40]["FORMULA"], after[40]["FORMULA"]) == ("4*10", "4*[10]")


@pytest.mark.parametrize(
    "cells", [{"TOKENS": "z w a n z + i g"}, {"TOKENS": "z w + a n + z i g"}, {"MORPHEMES": "a b"}]
)
def test_a_corrected_draft_is_sent_back_to_annotate_and_no_sum_is_faulted(table, cells):
    rows = by_number(numerals.annotate(GERMAN))
    rows[20] |= cells
    path = table(list(rows.values()))
    assert {f.message.rpartition("; ")[2][:23] for f in numerals.check(path)} == {
        "run `numerals annotate`"
    }
    assert numerals.check(numerals.annotate(path)) == []


@pytest.mark.parametrize(("language", "number"), [("Spanish", 21), ("Classical_Syriac", 17)])
def test_a_new_affix_is_not_cut_from_other_places(shared_data, language, number):
    (system,) = numerals.load(shared_data / "cosinus-99", [language]).systems
    gold = published(system)
    draft = next(rounds(system))

    def errors(draft):
        pairs = zip(draft.system.numerals, gold, strict=True)
        return [len(boundaries(ours.annotation) ^ boundaries(word)) for ours, (_, word) in pairs]

    before = errors(draft)
    place = next(i for i, (row, _) in enumerate(gold) if row.number == number and before[i])
    after = errors(draft.again({place: {"TOKENS": gold[place][0].row["TOKENS"]}}))
    assert sum(after) < sum(before) - before[place]
    assert all(now <= was for now, was in zip(after, before, strict=True))
