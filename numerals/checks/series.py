"""What the series of a language say against one word."""

from collections import Counter
from collections.abc import Sequence
from operator import ne

from numerals.annotation.formula import Value
from numerals.learning.inventory import Phrase
from numerals.learning.series import WORDS_OF_A_SERIES, Formulas
from numerals.learning.valuation import is_odd

_MOST_OF_A_DECADE, _NEARLY_ALL_OF_A_DECADE = 5, 7


def meant(word: Phrase, formulas: Formulas) -> tuple[Value, Phrase] | None:
    """The other number that a series of its shape makes of the word, and a word that shows it."""
    terms, long = formulas.terms, formulas.long_series(word)
    numbers = [series.applied_to(terms[word]).value for series in long]
    if len(terms[word]) > 1 and word.number not in numbers:
        for series, number in zip(long, numbers, strict=True):
            near = [other for other in series.words if sum(map(ne, terms[other], terms[word])) < 2]
            if len(near) >= WORDS_OF_A_SERIES:
                return number, min(near, key=lambda other: abs(other.number - int(number)))
    return None


def unlike(word: Phrase, decade: Sequence[Phrase], formulas: Formulas) -> Phrase | None:
    """A word of its decade, if this one alone is built otherwise."""
    number, terms, shapes = word.number, formulas.terms, formulas.shapes
    is_simple = terms[word] == (number,)
    if number % 10 == 0 or (number <= 20 and not is_odd(number)):
        return None
    if not is_simple and formulas.long_series(word):
        return None
    usual = Counter(map(shapes.__getitem__, decade)).most_common(1)[0][0]
    run = [other for other in decade if shapes[other] == usual]
    is_full = len(run) >= _NEARLY_ALL_OF_A_DECADE
    is_part = Counter(shapes[word]) <= Counter(usual)
    if is_simple:
        # The first numbers after the base are often words of their own.
        inside = run[0].number < number < run[-1].number or (is_full and number > 20)
        is_odd_one = inside and len(run) >= _MOST_OF_A_DECADE and not is_part
    else:
        # The same morphemes in another order, or without a linker.
        same_terms = len(terms[word]) == len(terms[run[0]])
        is_odd_one = is_full and is_part and same_terms and word not in run
    return min(run, key=lambda other: abs(other.number - number)) if is_odd_one else None
