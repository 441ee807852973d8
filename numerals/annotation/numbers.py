"""Numbers as rows and options name them: `21`, `twenty one`, `1-40,50`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from numerals.annotation.formula import Value
from numerals.errors import InputError
from numerals.limits import MAX_NUMBER

# fmt: off
_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)
_SCALES = {
    "quintillion": 10**18, "quadrillion": 10**15, "trillion": 10**12, "billion": 10**9,
    "million": 10**6, "thousand": 1000, "hundred": 100,
}
_OTHER_SCALES = {
    "sextillion": 10**21, "milliard": 10**9, "crore": 10**7, "lakh": 10**5, "lac": 10**5,
}
# fmt: on
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = dict(zip(_SMALL + _TENS, [*range(20), *range(20, 100, 10)], strict=True))
_MULTIPLIERS = _SCALES | _OTHER_SCALES
# Names may be run together, as in the IDs of concepts. The last group takes what is no name.
_NAME_WORD = re.compile(
    rf"({'|'.join(_MULTIPLIERS)})(?:s\b)?|"
    rf"({'|'.join(sorted(_VALUES, key=len, reverse=True))})|(\d+(?:\.\d\d?)?)(?= )|and|a\b|(\S)"
)
# In thousands, in lakhs and crores, or in myriads; one sign throughout, and another for decimals.
_GROUPED = re.compile(
    r"([1-9]\d{0,2}([,.'’_ ٬])(?:\d{3}\2)*\d{3}|[1-9]\d?([,. ])(?:\d\d\3)+\d{3}"
    r"|[1-9]\d{0,3}(,)(?:\d{4},)*\d{4}|\d+)(?:(?!\2|\3|\4)[.,]0*)?"
)
_HOLDS_A_NUMBER = re.compile("|".join([r"\d", *_VALUES, *_MULTIPLIERS]))
_POWER = re.compile(r"10 ?(?:\^|\*\*) ?(\d\d?)|10([⁰¹²³⁴⁵⁶⁷⁸⁹]{1,2})")
_CONCEPT_ID = re.compile(
    r"(?:\S*\d[_-]|\d+[.:)] ?|\d+\.\d+ )(?=[^\W\d])|(?:the )?num(?:ber|eral)?s?[ _.:-]"
    rf"|[a-z]*\d+(?={'|'.join(_VALUES)})"
)
_REMARK = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")
_LONGEST = 400


def english_name(number: int) -> str:
    if number < 20:
        return _SMALL[number]
    if number < 100:
        head, rest = _TENS[number // 10 - 2], number % 10
    else:
        word, scale = next(item for item in _SCALES.items() if item[1] <= number)
        head, rest = f"{english_name(number // scale)} {word}", number % scale
    return f"{head} {english_name(rest)}" if rest else head


def english_gloss(number: int) -> str:
    """The gloss of a morpheme that is worth a number: `hundred`, `twenty_five`, `lakh`."""
    name = {10**5: "lakh", 10**7: "crore"}.get(number) or english_name(number)
    return (name.removeprefix("one ") if name.count(" ") == 1 else name).replace(" ", "_")


@lru_cache(maxsize=2**12)
def read_number(text: str) -> int | None:
    """The number that digits or an English name give, or None."""
    return _within_limit(_value(text))


@lru_cache(maxsize=2**12)
def labelled_number(label: str) -> int | None:
    """The number in a NUMBER or CONCEPT cell, which may be an ID (`40_one`) or have a remark."""
    return _within_limit(_labelled_value(label))


def is_past_limit(label: str) -> bool:
    return (_labelled_value(label) or 0) > MAX_NUMBER


def _within_limit(number: int | None) -> int | None:
    return None if number is None or number > MAX_NUMBER else number


def _labelled_value(label: str) -> int | None:
    if not _HOLDS_A_NUMBER.search(label.casefold()):
        return None
    if (number := _value(label)) is not None or len(label) > _LONGEST:
        return number
    text = _REMARK.sub("", label).casefold().strip().lstrip("#*'‘\"").rstrip("*'’\"").strip()
    if prefix := _CONCEPT_ID.match(text):
        return _value(text[prefix.end() :])
    digits, _, name = text.partition(" ")
    repeated = digits.isdecimal() and _value(name.lstrip("=-– '‘")) == int(digits)
    return int(digits) if repeated else _value(text)


def _value(text: str) -> int | None:
    text = " ".join(text.casefold().split())
    if len(text) > _LONGEST:
        return None
    if digits := _GROUPED.fullmatch(text):
        return int(re.sub(r"\D", "", digits[1]))
    if power := _POWER.fullmatch(text):
        return int(10 ** int(unicodedata.normalize("NFKC", power[1] or power[2])))
    # Spreadsheets write a trillion as 1E+12. With five decimals, digits have been rounded away.
    if re.fullmatch(r"\d(?:[.,]\d{1,4})?e\+?\d\d?", text):
        value: Fraction | None = Fraction(text.replace(",", "."))
    elif text.startswith("-") or re.search(r"\d[_-]", text):
        return None
    else:
        found = _NAME_WORD.findall(re.sub(r"[_,‐‑–-]", " ", text))
        words = ["".join(groups) for groups in found if any(groups)]
        value = None if any(stray for *_, stray in found) else _named(words)
    return int(value) if value is not None and value.denominator == 1 else None


def _named(words: Sequence[str]) -> Fraction | None:
    """Only well-formed names count: "two three" is not 5."""
    scales = [(_MULTIPLIERS[word], i) for i, word in enumerate(words) if word in _MULTIPLIERS]
    if scales:
        scale, index = max(scales)
        before, after = words[:index], words[index + 1 :]
        factor = _named(before) if before else Fraction(1)
        rest = _named(after) if after else Fraction(0)
        if not factor or rest is None or max(factor, rest) >= scale:
            return None
        return factor * scale + rest
    match words:
        case [word]:
            return Fraction(_VALUES.get(word, word))
        case [tens, unit] if tens in _TENS and unit in _SMALL[1:10]:
            return Fraction(_VALUES[tens] + _VALUES[unit])
    return None


def glossed_number(gloss: str) -> int | None:
    """The number that a gloss such as `three` or `ten2` names."""
    return read_number(re.sub(r"(?<=[^\W\d])[\W_]*\d+\W*$", "", gloss)) or None


def is_power_of_ten(number: Value) -> bool:
    return str(number).rstrip("0") == "1"


def is_round(number: Value) -> bool:
    """Whether it is one digit and any zeros."""
    return len(str(number).rstrip("0")) == 1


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
        if re.search(r"\d,0\d\d(?!\d)", text):
            raise InputError(f"commas part the numbers in '{text}'; write a thousand as 1000")
        ranges = []
        for part in text.split(","):
            ends = re.fullmatch(r"\s*(\d{1,19})\s*(?:[-–]\s*(\d{1,19})\s*)?", part)
            if not ends or int(ends[2] or ends[1]) < int(ends[1]):
                raise InputError(f"'{text}' is no range of numbers; write 1-40 or 1-30,40,50")
            ranges.append(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
        return cls(tuple(ranges))

    def __contains__(self, number: object) -> bool:
        return isinstance(number, int) and any(number in span for span in self.ranges)
