"""What holds for any list, however odd."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerals.annotation import Annotation, Level
from numerals.errors import InputError
from numerals.grammar import MAX_SOUNDS, Entry, analyse

SYLLABLES = [("t", "a"), ("t", "i"), ("k", "a", "⁵⁵"), ("m",), ("uː",), ("s", "o", "n"), ("ж", "о")]


@st.composite
def entries(draw):
    pieces = draw(st.lists(st.sampled_from(SYLLABLES), min_size=1, max_size=5))
    sounds = sum(pieces, ())
    number = draw(st.integers(0, 32) | st.sampled_from([40, 50, 100, 101, 400, 2000, 10**18]))
    breaks = draw(st.frozensets(st.integers(0, len(sounds)), max_size=2))
    tokens = " + ".join(" ".join(piece) for piece in pieces) + draw(st.sampled_from(["", " + -/e"]))
    known = Annotation.parse(tokens) if draw(st.integers(0, 5)) == 3 else None
    return Entry(sounds, number, breaks, known)


def assert_sound(entry, analysis):
    assert analysis.annotation.sounds(Level.SURFACE) == entry.sounds
    assert len(analysis.values) == len(analysis.annotation.morphs)
    assert analysis.formula.value == entry.number
    assert analysis.formula.parts == tuple(value for value in analysis.values if value is not None)
    assert 0 <= analysis.confidence <= 1


@settings(max_examples=150)
@given(st.lists(entries(), max_size=30), entries())
def test_every_analysis_is_consistent(rows, unseen):
    grammar = analyse(rows)
    further = grammar.parse(unseen.sounds, unseen.number, unseen.breaks)
    morphemes = {}
    pairs = [*zip(rows, grammar.analyses, strict=True), (replace(unseen, known=None), further)]
    for entry, analysis in pairs:
        assert_sound(entry, analysis)
        word = analysis.annotation
        if not entry.known:
            for morph, cognate, gloss in zip(word.morphs, word.cognates, word.glosses, strict=True):
                assert morph.surface and gloss.split() == [gloss]
                assert morphemes.setdefault(cognate, (morph.underlying, gloss)) == (
                    morph.underlying,
                    gloss,
                )


@settings(max_examples=50)
@given(st.lists(entries(), max_size=30), st.randoms())
def test_row_order_makes_no_difference(rows, random):
    shuffled = random.sample(rows, len(rows))
    results = [dict(zip(order, analyse(order).analyses, strict=True)) for order in (rows, shuffled)]
    assert results[0] == results[1]


def test_results_repeat_in_another_process_and_locale():
    code = (
        "from numerals.grammar import Entry, analyse\n"
        "from numerals.annotation.numbers import english_name as name\n"
        "print(analyse([Entry(tuple(name(n).replace(' ', '')), n) for n in range(120)]).analyses)"
    )
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | changes)
        for changes in ({"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2"} | ascii_locale)
    )
    assert first == second


def test_words_at_the_limit_are_analysed_and_longer_ones_refused():
    sounds = tuple(chr(0x4E00 + index) for index in range(MAX_SOUNDS))
    rows = [Entry(sounds[:75], 10), Entry(sounds[75:], 1), Entry(sounds, 11), Entry(sounds, 12)]
    grammar = analyse(rows)
    assert str(grammar.analyses[2].formula) == "10+1"
    with pytest.raises(InputError, match=f"{MAX_SOUNDS} at most"):
        analyse([Entry((*sounds, "a"), 1)])
    with pytest.raises(InputError, match="no sounds"):
        grammar.parse((), 1)
