"""What can be had without the model: fuzzy substrings, rules on those, and swapping the tens."""

from collections.abc import Iterator, Mapping, Sequence

from numerals.annotation import Sounds
from numerals.phonology.sequences import shared_length

Parts = tuple[int, ...]
Words = Mapping[int, Sequence[Sounds]]

_FOUND = 0.6


class Substrings:
    """A word is built from the two smaller numbers whose words it contains best, if it does."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._parts: dict[tuple[int, Sounds], Parts] = {}

    def parts(self, number: int, sounds: Sounds) -> Parts:
        if (number, sounds) not in self._parts:
            scored = [
                (min(self._contains(sounds, part) for part in pair), -rank, pair)
                for rank, pair in enumerate(_pairs(number))
                if all(part in self._words for part in pair)
            ]
            found = [item for item in scored if item[0] >= _FOUND]
            parts: Parts = (number,)
            # Above ten a word is seldom simple, so a weaker likeness will do.
            if best := found or [item for item in scored if number > 10 and item[0] > 0.3]:
                parts = tuple(p for n in max(best)[2] for p in self.parts(n, self._words[n][0]))
            self._parts[number, sounds] = parts
        return self._parts[number, sounds]

    def base(self) -> str:
        def built_on(base: int, numbers: Sequence[int]) -> int:
            listed = [n for n in numbers if n in self._words]
            return sum(base in self.parts(n, self._words[n][0]) for n in listed)

        if built_on(2, [3, 4]):
            return "binary"
        if built_on(5, [6, 7, 8, 9]) > 1:
            return "quinary"
        return "vigesimal" if built_on(20, [40, 60, 80]) > 1 else "decimal"

    def _contains(self, sounds: Sounds, number: int) -> float:
        return max(shared_length(part, sounds) / len(part) for part in self._words[number])


def _pairs(number: int) -> Iterator[tuple[int, int]]:
    for base in (10, 20, 5):
        factor, rest = divmod(number, base)
        if factor and rest and (base > 5 or number < 10):
            yield number - rest, rest
        elif factor > 1 and not rest:
            yield base, factor
    if number in (3, 4):
        yield 2, number - 2


def swap_tens(words: Words, number: int) -> Sounds | None:
    """The word for twenty-something, with the word for twenty replaced."""
    needed = (20, 20 + number % 10, number - number % 10)
    if not all(n in words for n in needed):
        return None
    twenty, model, tens = (f" {' '.join(words[n][0])} " for n in needed)
    return tuple(model.replace(twenty, tens, 1).split())
