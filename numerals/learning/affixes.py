"""Affixes without a value: class prefixes, classifiers, and endings of gender or case."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from numerals.annotation import Sounds
from numerals.learning.words import Key, Word
from numerals.phonology.classes import has_vowel, is_tone, is_vowel
from numerals.phonology.sequences import shared_start

_MOST_DIGITS = 60
_SHORTEST_STEM = 2


def possible_stems(words: Sequence[Word]) -> dict[Word, list[tuple[int, int]]]:
    """For each digit, the spans left without a beginning or end that one or two has too.

    These keep the parser from taking a shared affix for a copy of some digit. What only higher
    digits share is more often a base.
    """
    digits = [word for word in words if word.number <= 10][:_MOST_DIGITS]
    starts = {word: {0} for word in digits}
    ends = {word: {0} for word in digits}
    for one, other in product([word for word in digits if word.number <= 2], digits):
        for sizes, step, edge in ((starts, 1, 0), (ends, -1, -1)):
            if one.sounds[edge] == other.sounds[edge] and one.number < other.number:
                size = shared_start(one.sounds[::step], other.sounds[::step])
                sizes[one].add(size)
                sizes[other].add(size)
    stems = {
        word: [
            (start, len(word.sounds) - end)
            for start in sorted(starts[word])
            for end in sorted(ends[word])
            if 0 < start + end < len(word.sounds)
        ]
        for word in digits
    }
    for word in words:
        if word.cuts:
            stems[word] = list(pairwise([0, *sorted(word.cuts), len(word.sounds)]))
    return stems


class Affixes(NamedTuple):
    """Whole beginnings and endings: -at-un is listed as -un and -atun."""

    prefixes: set[Sounds]
    suffixes: set[Sounds]

    def cuts(self, form: Sounds) -> tuple[list[int], list[int]]:
        """The cuts before the stem of a digit, and those after it."""
        size = len(form)
        ends = [end for end in range(_SHORTEST_STEM, size) if form[end:] in self.suffixes]
        last = min(ends, default=size) - _SHORTEST_STEM
        return [start for start in range(1, last + 1) if form[:start] in self.prefixes], ends

    def learn(self, pieces: Sequence[Sounds], stem: int) -> None:
        """Take over the affixes of a digit that the user annotated."""
        self.prefixes.update(accumulate(pieces[:stem]))
        self.suffixes.update(accumulate(pieces[:stem:-1], lambda after, piece: piece + after))

    def unlearn(self, form: Sounds, cuts: Collection[int]) -> None:
        """Forget the affixes that the user did not cut from a digit that has them."""
        for cut in range(1, len(form)):
            if cut not in cuts:
                self.prefixes.discard(form[:cut])
                self.suffixes.discard(form[cut:])


def find_affixes(digits: Sequence[Key], forms: Mapping[int, Sequence[Sounds]]) -> Affixes:
    """The affixes of the simple digits. `forms` are those of all numbers."""
    doubled = [len(forms[number]) > 1 for number in forms if number > 10]
    parallel = 2 * sum(doubled) > len(doubled)
    backwards = [(number, form[::-1]) for number, form in digits]
    return Affixes(
        _shared_beginnings(digits, parallel) or _class_prefixes(digits),
        {ending[::-1] for ending in _shared_beginnings(backwards, parallel)},
    )


def _shared_beginnings(digits: Sequence[Key], parallel: bool) -> set[Sounds]:
    """Beginnings of most digits. One sound counts only if it marks one of two parallel series."""
    having: dict[Sounds, set[int]] = defaultdict(set)
    following: dict[Sounds, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for number, form in digits:
        for size in range(1, len(form) - _SHORTEST_STEM + 1):
            having[form[:size]].add(number)
            following[form[:size]][form[size]].add(number)
    most = max(4, len({number for number, _ in digits}) / 2)
    found = set()
    for start, numbers in having.items():
        if len(numbers) >= most and len(following[start]) > 1:
            lacking = {n for n, form in digits if n in numbers and form[: len(start)] != start}
            long = sum(not is_tone(sound) for sound in start) > 1 and len(following[start]) > 2
            if long or (parallel and len(lacking) > 2):
                found.add(start)
    # A shorter beginning is an affix of its own if several digits have it without the rest.
    return found | {
        start[:size]
        for start in found
        for size in range(1, len(start))
        if len({n for s, ns in following[start[:size]].items() if s != start[size] for n in ns}) > 2
    }


def _class_prefixes(digits: Sequence[Key]) -> set[Sounds]:
    """Light first syllables, if several rhyming ones are each shared by neighbouring digits.

    One such run is not enough: neighbours in counting often come to alliterate.
    """
    syllables = {(number, start) for number, form in digits if (start := _light_syllable(form))}
    shared = {start for number, start in syllables if (number + 1, start) in syllables}
    rhymes = {start[1:] for start in shared}
    if len(rhymes) == len(shared):
        return set()
    return {start for _, start in syllables if start[1:] in rhymes}


def _light_syllable(form: Sounds) -> Sounds:
    """A consonant, a vowel and any tone, if another syllable follows."""
    if len(form) < 4 or is_vowel(form[0]) or not is_vowel(form[1]):
        return ()
    size = 2 + is_tone(form[2])
    return form[:size] if not is_vowel(form[size]) and has_vowel(form[size:]) else ()
