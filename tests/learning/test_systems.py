"""Invented systems, each with one thing that the model must cope with."""

import pytest

from numerals.annotation.numbers import english_name
from numerals.grammar import Entry, analyse
from numerals.segment.base import Word
from numerals.segment.compositional import Compositional


@pytest.mark.parametrize("base", [4, 5, 6, 7, 8, 10, 12, 16])
@pytest.mark.parametrize("linker", ["ja", ""])
def test_the_base_is_inferred(invented, base, linker):
    words = invented.words(range(1, min(base * base, 100)), base=base, linker=linker)
    analyses = invented.analyses(words)
    assert invented.cuts(analyses) == words
    assert str(analyses[3 * base + 2].formula) == f"3*{base}+2"


def test_counting_in_pairs(invented):
    words = {1: "mek", 2: "dural", 3: "dural+mek", 4: "dural+dural", 5: "dural+dural+mek"}
    analyses = invented.analyses(words)
    assert invented.cuts(analyses) == words
    assert analyses[5].formula.parts == (2, 2, 1)


def test_twenties(invented):
    words = invented.words(range(1, 20))
    for number in range(20, 100):
        scores, rest = divmod(number, 20)
        parts = [words[scores]] * (scores > 1) + ["hobu"] + (["ta", words[rest]] if rest else [])
        words[number] = "+".join(parts)
    analyses = invented.analyses(words)
    assert invented.cuts(analyses) == words
    assert str(analyses[97].formula) == "4*20+10+7"


def test_subtraction(invented):
    words = invented.words(range(1, 61))
    words |= {n: f"{words[10 - n % 10]}+de+{words[n + 10 - n % 10]}" for n in (18, 19, 28, 29, 39)}
    analyses = invented.analyses(words)
    assert invented.cuts(analyses) == words
    assert str(analyses[28].formula) == "-2+3*10"
    assert analyses[28].annotation.glosses == ("two", "MINUS", "three", "ten")


def test_numbers_to_a_thousand(invented):
    words = invented.words(range(1, 1000))
    analyses = invented.analyses(words)
    assert invented.cuts(analyses) == words
    assert str(analyses[987].formula) == "9*100+8*10+7"


def test_parts_that_the_list_lacks(invented):
    words = invented.words([*range(1, 31), 45, 50, 67, 100, 200, 342])
    analyses = invented.analyses(words)
    assert invented.cuts(analyses) == words
    assert str(analyses[342].formula) == "3*100+4*10+2"


def test_english_spelling(invented):
    numbers = [*range(1, 100), 100, 200, 1000, 1234, 2000]
    analyses = invented.analyses({n: english_name(n).replace(" ", "") for n in numbers})
    assert [invented.cut(analyses[n]) for n in (11, 12, 15, 21, 50, 1000)] == [
        *("eleven", "twelve", "fif+teen", "twen+ty+one", "fif+ty", "one+thousand")
    ]
    assert str(analyses[1234].formula) == "1*1000+2*100+3*10+4"


def test_an_allomorph_is_aligned_and_a_suppletive_form_stands_apart(invented):
    words = invented.words(range(1, 100))
    words = {n: w.replace("kanto+fasi", "kand+fasi") for n, w in words.items()}
    words |= {n: words[n].replace("fasi+ja", "lomu") for n in range(11, 20)}
    analyses = invented.analyses(words)
    assert invented.cuts(analyses) == words
    four, ten, fourteen, forty = (analyses[n].annotation for n in (4, 10, 14, 40))
    assert forty.tokens == "k a n d/t -/o + f a s i"
    assert forty.cognates == four.cognates + ten.cognates
    assert (fourteen.glosses, analyses[14].values) == (("ten2", "four"), (10, 4))


def test_a_changed_tone_is_the_same_morpheme(invented):
    digits = {n: (*invented.digits[n - 1], "⁵⁵") for n in range(1, 11)}
    teens = {10 + n: (*digits[10][:-1], "²¹", *digits[n]) for n in range(1, 10)}
    grammar = analyse([Entry(sounds, number) for number, sounds in (digits | teens).items()])
    assert grammar.analyses[12].annotation.tokens == "f a s i ²¹/⁵⁵ + s i v ⁵⁵"


def test_parallel_series_show_an_ending(invented):
    plain = invented.words(range(1, 41))
    marked = {n: f"{word}+at" for n, word in plain.items() if n % 10}
    pairs = [*plain.items(), *marked.items()]
    analyses = analyse(invented.entries(pairs)).analyses
    assert [invented.cut(analysis) for analysis in analyses] == [word for _, word in pairs]
    assert analyses[-1].values == (3, 10, None, 9, None)


def test_a_class_prefix_has_no_value(invented):
    words = {n: f"ba+{word}" for n, word in invented.words(range(1, 10)).items()}
    words |= {10: "fasi"} | {10 + n: f"fasi+{words[n]}" for n in range(1, 10)}
    analyses = invented.analyses(words)
    assert invented.cuts(analyses) == words
    assert analyses[17].annotation.glosses == ("ten", "AFFIX", "seven")


def test_tens_as_plurals(invented):
    words = invented.words(range(1, 11))
    words |= {20: "fasi+um"} | {10 * n: f"{words[n]}+um" for n in range(3, 10)}
    analyses = invented.analyses(words)
    assert [str(analyses[n].formula) for n in (20, 40)] == ["10*[2]", "4*[10]"]


def test_a_break_decides_a_doubtful_cut(invented):
    entries = invented.entries(invented.words(range(1, 11)))
    spaced = Entry(tuple("zomtulag"), 11, breaks=frozenset({3}))
    assert invented.cut(analyse([*entries, spaced]).analyses[-1]) == "zom+tulag"


def test_an_odd_word_is_the_least_certain(invented):
    analyses = invented.analyses(invented.words(range(1, 41)) | {17: "fazjitbe"})
    assert min(analyses, key=lambda number: analyses[number].confidence) == 17


def test_unseen_words_reuse_the_morphemes_and_change_nothing(invented):
    grammar = analyse(invented.entries(invented.words(range(1, 41))))
    before = grammar.parse(tuple("tabinfasijasiv"), 73)
    assert before.annotation.glosses == ("seven", "ten", "LINK", "three")
    assert before.annotation.cognates[0] == grammar.analyses[6].annotation.cognates[0]
    assert invented.cut(grammar.parse(tuple("ʕøx"), 100)) == "ʕøx"
    assert grammar.parse(tuple("tabinfasijasiv"), 73) == before


def test_the_segmenter_labels_seen_and_unseen_words(invented):
    entries = invented.entries(invented.words(range(1, 41)))
    model = Compositional().fit([Word(entry.sounds, entry.number) for entry in entries])
    unseen = Word(tuple("pelufasijapelu"), 55)
    assert ["".join(piece) for piece in model.segment(unseen)] == ["pelu", "fasi", "ja", "pelu"]
    assert model.labels(unseen)[0] == model.labels(Word(tuple("pelu"), 5))[0]


def test_borrowed_tens_are_cut_at_their_common_ending(invented):
    stems = ["yi", "sam", "sae", "haa", "hok", "cet", "paet", "kau"]
    words = invented.words(range(1, 20)) | {10 * n: f"{s}+zop" for n, s in enumerate(stems, 2)}
    analyses = invented.analyses(words)
    assert invented.cuts(analyses) == words
    assert analyses[60].annotation.glosses == ("six2", "ten2")
