"""Numbers as rows and options name them: `21`, `twenty one`, `1-40,50`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from numerals.errors import InputError
from numerals.limits import MAX_NUMBER

# fmt: off
_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)
# fmt: on
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {"billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_VALUES = dict(zip(_SMALL + _TENS, [*range(20), *range(20, 100, 10)], strict=True))


def english_name(number: int) -> str:
    if number < 20:
        return _SMALL[number]
    if number < 100:
        head, rest = _TENS[number // 10 - 2], number % 10
    else:
        word, scale = next(item for item in _SCALES.items() if item[1] <= number)
        head, rest = f"{english_name(number // scale)} {word}", number % scale
    return f"{head} {english_name(rest)}" if rest else head


@lru_cache(maxsize=2**12)
def read_number(text: str) -> int | None:
    """The number that digits or an English name give, or None."""
    text = text.strip().casefold()
    # Spreadsheets write 21.0 and 1,000. A point before three digits is ambiguous: 1.000.
    if digits := re.fullmatch(r"(\d{1,19}|\d{1,3}(?:[,\s']\d{3}){1,6})(?:[.,]00?)?", text):
        number = int(re.sub(r"\D", "", digits[1]))
        return number if number <= MAX_NUMBER else None
    # They write a trillion as 1E+12. With five decimals, digits have been rounded away.
    if re.fullmatch(r"\d(?:[.,]\d{1,4})?e\+[01]?\d", text):
        value = Fraction(text.replace(",", "."))
        return int(value) if value.denominator == 1 and value <= MAX_NUMBER else None
    words = [word for word in re.split(r"[\s_‐–-]+", text) if word not in ("and", "a")]
    if not 0 < len(words) < 30 or text.startswith("-"):
        return None
    if words[0] in _SCALES:
        words.insert(0, "one")
    parts: list[int] = []
    for word in words:
        if word in _VALUES:
            parts.append(_VALUES[word])
        elif word in _SCALES:
            factor = 0
            while parts and parts[-1] < _SCALES[word]:
                factor += parts.pop()
            parts.append(factor * _SCALES[word])
        else:
            return None
    # Only well-formed names count: "two three" is not 5.
    number = sum(parts)
    return number if number <= MAX_NUMBER and english_name(number).split() == words else None


def glossed_number(gloss: str) -> int | None:
    """The number that a gloss such as `three` or `ten2` names."""
    return read_number(re.sub(r"(?<=[^\W\d])[\W_]*\d+\W*$", "", gloss)) or None


def runs_of(numbers: Iterable[int]) -> list[range]:
    """Ascending numbers as stretches of consecutive ones."""
    runs = (list(run) for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return [range(run[0][1], run[-1][1] + 1) for run in runs]


def range_text(run: range) -> str:
    return str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}"


@dataclass(frozen=True)
class NumberRanges:
    """A set of numbers such as `1-40,50,100`."""

    ranges: tuple[range, ...]

    @classmethod
    def parse(cls, text: str) -> "NumberRanges":
        ranges = []
        for part in text.split(","):
            ends = re.fullmatch(r"\s*(\d{1,19})\s*(?:[-–]\s*(\d{1,19})\s*)?", part)
            if not ends or int(ends[2] or ends[1]) < int(ends[1]):
                raise InputError(f"'{text}' is no range of numbers; write 1-40 or 1-30,40,50")
            ranges.append(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
        return cls(tuple(ranges))

    def __contains__(self, number: object) -> bool:
        return isinstance(number, int) and any(number in span for span in self.ranges)
