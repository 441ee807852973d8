"""The cues in a grammar by which its system is named. Each lies between -1 and 1."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise
from statistics import fmean

from numerals.annotation import Sounds
from numerals.annotation.formula import Operation, is_compound
from numerals.grammar import Grammar, Word
from numerals.grammar.bases import is_built_on

_Test = Callable[[Word], bool]

_LOW, _HIGH = range(1, 5), range(6, 10)
_TEENS, _TENS = range(11, 20), range(30, 100, 10)
_TELLING = {2: (3, 4, 5), 5: (6, 7), 10: (20,), 20: (30, 40, 50, 60, 100, 200)}


def cues(grammar: Grammar) -> dict[str, float]:
    words = defaultdict(list)
    for word in grammar.words:
        words[word.entry.number].append(word)

    def share(numbers: Iterable[int], test: _Test) -> float:
        found = [fmean(map(test, words[n])) for n in numbers if n in words]
        # One word is weaker evidence than a whole series.
        return sum(found) / (len(found) + 0.5)

    def listed(numbers: Sequence[int]) -> float:
        return fmean(number in words for number in numbers)

    def sounds(numbers: Iterable[int]) -> list[Sounds]:
        return [words[n][0].entry.sounds for n in numbers if n in words]

    def longer(these: Iterable[int], those: Iterable[int]) -> float:
        first, second = sounds(these), sounds(those)
        if not (first and second):
            return 0.0
        return math.tanh(math.log(fmean(map(len, first)) / fmean(map(len, second))))

    def repeats(pairs: Iterable[tuple[int, int]]) -> float:
        both = [sounds(pair) for pair in pairs]
        return fmean([_within(*pair) for pair in both if len(pair) == 2] or [0.0])

    fives, scores = share(_HIGH, _on(5)), share((40, 60, 80), _on(20))
    twos = share((3, 4), _on(2))
    return {
        "always": 1.0,
        **{f"{number} is compound": share([number], _compound) for number in (3, 4, 5, 10)},
        **{f"{number} is simple": share([number], _simple) for number in (20, 100)},
        **{f"{n} is on {base}": share([n], _on(base)) for base in _TELLING for n in _TELLING[base]},
        "6-9 are on 5": fives,
        "6-9 are simple": share(_HIGH, _simple),
        "6-9 imply a part": share(_HIGH, _implies),
        "11-19 are on 10": share(_TEENS, _on(10)),
        "16-19 are on 15": share(range(16, 20), _on(15)),
        "20 is one score": share(
            [20], lambda word: word.analysis.formula.parts in ((1, 20), (20, 1))
        ),
        "30-90 are on 10": share(_TENS, lambda word: _on(10)(word) and not _on(20)(word)),
        "30-60 count no scores": listed(_TENS[:4]) * (share(_TENS[:4], _counts_scores) == 0),
        "odd tens count scores": share((30, 50, 70, 90), _counts_scores),
        "even tens are on 20": scores,
        "most tens are on 20": float(share(_TENS, _on(20)) > 0.5),
        "both fives and scores": fives * scores,
        "both twos and fives": twos * fives,
        "twos, and tens are listed": twos * listed(_TENS),
        "fives, and tens are listed": fives * listed(_TENS),
        **{f"{base} is a base": float(base in grammar.bases) for base in (2, 5, 10, 20)},
        **{f"{number} is longer than 1-2": longer([number], (1, 2)) for number in (3, 4)},
        **{f"{number} is longer than 1-4": longer([number], _LOW) for number in (6, 10)},
        "6-9 are longer than 1-4": longer(_HIGH, _LOW),
        "odd tens are longer than even": longer((50, 70, 90), (40, 60, 80)),
        "3-4 sound like 2": repeats([(2, 3), (2, 4)]),
        "3 sounds like 1": repeats([(1, 3)]),
        "6-9 sound like 1-4": repeats(zip(_LOW, _HIGH, strict=True)),
        "6-9 sound like 5": repeats((5, number) for number in _HIGH),
        "6-9 sound alike": repeats(combinations(_HIGH, 2)),
        "1-4 sound alike": repeats(combinations(_LOW, 2)),
        "40-80 sound like 2-4": repeats([(2, 40), (3, 60), (4, 80)]),
        "30-90 sound like 3-9": repeats((ten // 10, ten) for ten in _TENS),
        "6-9 are listed": listed(_HIGH),
        "11-19 are listed": listed(_TEENS),
        "30-90 are listed": listed(_TENS),
        "100 is listed": listed([100]),
    }


def _on(base: int) -> _Test:
    return lambda word: is_built_on(word.analysis.formula, base)


def _compound(word: Word) -> bool:
    return is_compound(word.analysis.formula)


def _simple(word: Word) -> bool:
    return not _compound(word)


def _implies(word: Word) -> bool:
    return not all(term.spoken for term in word.analysis.formula.terms())


def _counts_scores(word: Word) -> bool:
    """As "forty and ten" does, or "half of the third twenty"."""
    formula = word.analysis.formula
    return isinstance(formula, Operation) and formula.head.value % 20 == 0


def _within(part: Sounds, whole: Sounds) -> float:
    """The share of one word's pairs of sounds that another has: a trace too faint to parse."""
    pairs = set(pairwise(part))
    return len(pairs & set(pairwise(whole))) / (len(pairs) or 1)
