from difflib import SequenceMatcher

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numerals.phonology.classes import syllable_role
from numerals.phonology.sequences import differences, likeness, shared_start

words = st.text("aeptk", min_size=1, max_size=8)


@given(words, words)
def test_shared_start_and_likeness(one, other):
    assert shared_start(one, other) == max(
        n for n in range(len(one) + 1) if other.startswith(one[:n])
    )
    assert likeness(one, other) == pytest.approx(SequenceMatcher(None, one, other).ratio())


@given(words, words)
def test_the_differences_turn_one_word_into_the_other(old, new):
    changed = old
    for start, end, first, last in reversed(differences(tuple(old), tuple(new), syllable_role)):
        changed = changed[:start] + new[first:last] + changed[end:]
    assert changed == new
