"""The word in a FORM cell, which may also hold remarks, variants and marks of doubt.

Many signs are ambiguous: `?` is doubt or a glottal stop, `/` a separator or a click, a comma a
separator or a pause. The other cells of the list decide.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from numerals.annotation import Numeral
from numerals.annotation.analysis import MAX_SOUNDS
from numerals.annotation.numbers import is_round
from numerals.phonology.remarks import (
    APOSTROPHES,
    BRACKETS,
    GLOSS,
    LITERALLY,
    is_remark,
    without_glosses,
    without_markup,
    without_remarks,
)
from numerals.phonology.sequences import likeness
from numerals.text import nfc

BREAK = re.compile(r"[\s\-‐-―־፡=+_‿,;#\u200b]+")
# The punctuation of Chinese, Japanese and Arabic keyboards.
_PUNCTUATION = str.maketrans("（）［］，、،；؛／～＜＝？≈", "()[],,,;;/~<=?~")
_OR = r"or|OR|Or|and/or|oder|ou|atau|или|或|also|vs\.|var\.|resp\.|bzw\."
# These also join the parts of a numeral, so they mean "or" only between words that are alike.
_OR_IF_ALIKE = ("o", "u", "ó", "of", "and", "&")
# Greek is left out, since IPA has letters of it.
_NOT_LATIN = r"\u0400-\u1aaf\u3040-\ua4cf\uac00-\ud7ff"
# Ranges of this size take long to compile, so that is left to their first use.
_CHANGE_OF_SCRIPT = (
    rf"^(?:[{_NOT_LATIN} ]+ (?=[a-z][^{_NOT_LATIN}]+$)|[^{_NOT_LATIN}]*[a-z] (?=[{_NOT_LATIN} ]+$))"
)
# Most cells have none of this, and are their word.
_MARKUP = re.compile(
    r"""[(){}\[\]<>⟨⟩/\\;,~∼|?*†‡=#≠"“”„«‘‚←→\r\n\xa0（［，、،；؛／～＜＝？≈]"""
    r"|\.(?:\W|$)|!$|: |^'.*'$|^\d|[a-z] [^\0-\u03ff\u1d00-\u209f]|[^\0-\u03ff\u1d00-\u209f] [a-z]"
    rf"| (?:[-–—%\d]|['’`].*['’](?!\w)|(?:{_OR}|{'|'.join(_OR_IF_ALIKE)}) |{LITERALLY}"
    r"|from |mean|borrowed|loanword|cl\.|TODO)"
)
_SEPARATOR = re.compile(
    rf"(\s*(?:[,;\r\n]|(?<=\s)(?:{_OR}|{'|'.join(_OR_IF_ALIKE)}|[-=–—])(?=\s))\s*"
    r"|: (?=[A-Za-zÀ-ÿЀ-ӿ ]+$)|\s+[/\\~∼|]+\s+|\s+[~∼])"
)
_ALTERNATIVES = re.compile(r"[^\s/~\\]+(?:[/~\\][^\s/~\\]+)+")
_WHOLLY_ENCLOSED = re.compile(
    r'/([^/]+)/|\[([^\[\]]+)\]|[<⟨]([^<>⟨⟩]+)[>⟩]|["“„«]([^"“”„«»]+)["”“»]'
)
_IN_QUOTES = re.compile(r"^['‘]([^'‘’]+)['’]$")
_DOUBTED = re.compile(r"\S*\?\S*")
# Signs that are letters hide in a private plane of Unicode while the cell is taken apart.
_HIDDEN = 0xF0000
_ALIKE, _CLOSE, _NEARLY_EQUAL = 0.5, 0.75, 0.85
LONGEST_FORM = 10 * MAX_SOUNDS
_PAUSED_FROM = 1000
_LONGEST_AFFIX = 3


class Written(NamedTuple):
    """`spelling` is the word, and `words` are its parts between spaces and hyphens.

    `notes` pair the code of a warning with its message.
    """

    spelling: str
    words: Sequence[str]
    notes: tuple[tuple[str, str], ...] = ()


class Forms:
    """The cells of one list, each with its number. `graphemes` are letters whatever they hold."""

    def __init__(
        self, cells: Sequence[tuple[int | None, str]] = (), graphemes: re.Pattern[str] | None = None
    ) -> None:
        self._given = cells
        self._graphemes = graphemes

    @classmethod
    def of(cls, numerals: Iterable[Numeral], graphemes: re.Pattern[str] | None = None) -> "Forms":
        return cls([(numeral.number, numeral.form) for numeral in numerals], graphemes)

    def read(self, cell: str, number: int | None = None) -> Written:
        text = nfc(cell).strip()
        if self._graphemes:
            # A profile's apostrophe is a letter, but not around an English gloss.
            text = text if self._graphemes.search('"') else without_glosses(text)
            text = self._graphemes.sub(lambda letter: _hidden(letter[0]), text)
        notes: list[tuple[str, str]] = []
        if _MARKUP.search(text):
            text = self._word(text, number, notes)
        elif not self._graphemes:
            return Written(text, BREAK.split(text))
        return Written(_shown(text), [_shown(word) for word in BREAK.split(text)], tuple(notes))

    def _word(self, text: str, number: int | None, notes: list[tuple[str, str]]) -> str:
        text = _tidy(without_markup(text))
        if enclosed := _WHOLLY_ENCLOSED.match(text):
            rest = text[enclosed.end() :]
            if not rest or (rest.lstrip()[0] in "([/<⟨'‘\"“,;~" and rest[0] in " ,;"):
                text = f"{enclosed[enclosed.lastindex or 0]}{rest}"
        if not self._apostrophes:
            text = _IN_QUOTES.sub(r"\1", text)
        text = self._clicks.sub(lambda click: _hidden(click[0]), text)
        if typed := re.search("≠|[\U000f0023\U000f002f\U000f003d]+", text):
            sign = _shown(typed[0])
            if not (self._graphemes and self._graphemes.search(_shown(text))):
                message = f"'{sign}' is read as a letter, a click; if it is none, use a profile"
                notes.append(("typed-letter", message))
        is_doubted = "?" in text
        text = without_remarks(text, self._vocabulary, self._apostrophes)
        text = re.sub(rf"^{number}[.):]?(?: [-–=])? (?=\w)", "", text)
        text, aside = self._without_asides(text, number)
        text, others = self._first_variant(text, number)
        text = re.sub(r"[(){}\[\]<>⟨⟩]", "", text)
        text = _DOUBTED.sub(lambda word: self._glottal_stops(word[0]), text)
        text = " ".join(re.sub(r"[?*†‡]", "", text).split()).lstrip(",;~ ").rstrip(",;.! ")
        word = _shown(text)
        if "?" in word and not self._graphemes:
            notes.append(("typed-letter", "'?' is read as a glottal stop; if it is doubt, add (?)"))
        elif is_doubted:
            notes.append(("doubtful-form", f"'?' marks '{word}' as doubtful; check the word"))
        if others:
            message = f"lists variants, and only '{word}' is analysed; give each its own row"
            notes.append(("variants", message))
        elif aside:
            message = (
                f"'{_shown(aside)}' is left out of the word; if it is said, remove the brackets"
            )
            notes.append(("variants", message))
        return text

    def _first_variant(self, text: str, number: int | None) -> tuple[str, bool]:
        """The first of the alternatives, and whether there are others."""
        whole = text
        text = re.sub(_CHANGE_OF_SCRIPT, r"\g<0>;", BRACKETS.sub(_first_in_brackets, text))
        first, *rest = _SEPARATOR.split(text)
        for separator, following in zip(rest[::2], rest[1::2], strict=True):
            if not first.strip():
                first = following
            elif following and self._goes_on(first, separator.strip(), following, number):
                first += separator + following
            elif following:
                first = self._completed(first, following, number)
                break
        while choice := next(filter(self._is_choice, _ALTERNATIVES.finditer(first)), None):
            one, other, *_ = re.split(r"[/~\\]", choice[0])
            before, after = first[: choice.start()] + one, first[choice.end() :]
            is_inner = likeness(one, other) >= _ALIKE and one != other
            first = before + after if is_inner else self._completed(before, other + after, number)
        first = re.sub(r"\s*[/\\].*", "", first.lstrip("/\\"))
        return _shown(first, ",;"), _shown(first, ",;").strip(" ,;/") != whole.strip(" ,;/")

    def _goes_on(self, first: str, separator: str, following: str, number: int | None) -> bool:
        """Whether a comma or a line break is only a pause, or "or" a word of the language."""
        recurring = {word for word in following.casefold().split() if self._vocabulary[word] > 1}
        if separator == ":":  # It may mark a long sound.
            return bool(recurring) or first.casefold().split()[-1] not in self._vocabulary
        if separator in (*_OR_IF_ALIKE, "-") and len(self._given) < 2:
            return True  # Only a list can tell.
        if separator in _OR_IF_ALIKE:
            is_alike = (_CLOSE if " " in first else _ALIKE) <= likeness(first, following) < 1
            is_sum = following.casefold().split()[-1] in recurring or self._is_another(
                first, number
            )
            return is_sum or not is_alike
        if not (separator in (",", "", "=", "-", "–", "—") or separator.isalpha()):
            return False
        size = number or 0
        if size >= _PAUSED_FROM and not is_round(size) and not separator.isalpha():
            is_as_long = following.count(" ") >= first.count(" ")
            return not (is_as_long and likeness(first, following) >= _NEARLY_EQUAL)
        if " + " in following or is_remark(following, recurring):
            return False
        if first == following or self._is_another(first, number):
            return True
        if separator.isalpha():
            is_word = any(separator in (words[0], words[-1]) for words in self._phrases)
            return is_word or self._is_another(following, number)
        if separator not in (",", ""):
            return bool(recurring)
        if self._is_another(following, number):
            return " " in first
        if " " not in first or " " not in following or {*first.split()} == {*following.split()}:
            return False
        if "," not in first and self._lengths_around(size) == {len(first.split())}:
            return False
        return likeness(first, following) < (_ALIKE if is_round(size) and size >= 100 else _CLOSE)

    def _lengths_around(self, number: int) -> set[int]:
        """How many words the next lower and the next higher number have."""
        lower = bisect_left(self._lengths, (number, 0))
        higher = bisect_left(self._lengths, (number + 1, 0))
        around = self._lengths[max(lower - 1, 0) : lower] + self._lengths[higher : higher + 1]
        return {length for _, length in around}

    def _is_choice(self, words: re.Match[str]) -> bool:
        """A tilde may also be the mark of a nasal vowel."""
        one, other, *_ = re.split(r"[/~\\]", words[0])
        is_known = one.casefold() in self._vocabulary and min(len(one), len(other)) > 2
        return words[0][len(one)] != "~" or is_known or likeness(one, other) >= _ALIKE

    def _completed(self, first: str, following: str, number: int | None) -> str:
        """In `tilu / tiru dema` only the first word has an alternative."""
        start, _, rest = following.partition(" ")
        is_part = rest and not first.startswith(f"{start} ") and self._is_another(first, number)
        return f"{first} {rest}" if is_part else first

    def _without_asides(self, text: str, number: int | None) -> tuple[str, str]:
        """The text without the brackets that may be remarks, and the last such.

        An optional part that is left out still leaves a word, but a remark that is kept does not.
        """
        asides = [""]

        def settled(bracket: re.Match[str]) -> str:
            before, after = text[: bracket.start()], text[bracket.end() :]
            is_last = before[-1:] == " " and not re.match(r" ?[^ ,;/~(\[]", after)
            if is_last and bracket[0][0] == "[":
                return ""  # its sounds
            rest = " ".join(BRACKETS.sub("", before + after).casefold().split())
            if not rest or self._is_another(rest, number) or self._is_said(bracket, rest, is_last):
                return bracket[0]
            asides.append(bracket[1].strip())
            return ""

        return BRACKETS.sub(settled, text), asides[-1]

    def _is_said(self, bracket: re.Match[str], rest: str, is_last: bool) -> bool:
        """Whether the list has the words of a bracket, or they are too short or too phonetic."""
        said = set(filter(None, BREAK.split(_first_in_brackets(bracket)[1:-1].casefold())))
        if is_last:
            return said <= self._followers and not said <= {*rest.split()}
        known = " ".join(self._vocabulary)
        is_ipa = bracket[0][0] == "(" and re.search("[ŋɐ-˩]", bracket[1])
        return bool(is_ipa) or all(_is_affix(word) or word in known for word in said)

    def _glottal_stops(self, word: str) -> str:
        """Inside a word `?` is a letter; at its edge, if the list never has the word without."""
        bare = word.strip("?")
        word = word.replace(bare, re.sub(r"\?", _hidden("?"), bare), 1) if bare else word
        inner = BREAK.split(_shown(word).casefold())
        is_letter = "??" not in word and all(
            part.strip("?") not in self._vocabulary
            and (self._has_glottal_stops or self._vocabulary[part] > 1)
            for part in (inner[0], inner[-1])
            if part != part.strip("?")
        )
        return word.replace("?", _hidden("?")) if bare and is_letter else word

    def _is_another(self, text: str, number: int | None) -> bool:
        """Whether the text is the word for another number, or stands before a comma in it."""
        return bool(self._beginnings.get(text.strip().casefold(), set()) - {number})

    @cached_property
    def _cells(self) -> list[tuple[int | None, str]]:
        return [
            (number, _tidy(nfc(cell))) for number, cell in self._given if len(cell) <= LONGEST_FORM
        ]

    @cached_property
    def _lengths(self) -> list[tuple[int, int]]:
        return sorted((number, len(cell.split())) for number, cell in self._cells if number)

    @cached_property
    def _beginnings(self) -> dict[str, set[int | None]]:
        numbers = defaultdict(set)
        for number, cell in self._cells:
            numbers[cell.partition(",")[0].strip().casefold()].add(number)
        return numbers

    @cached_property
    def _phrases(self) -> list[list[str]]:
        """The words of each cell that stand outside brackets and before any remark."""
        cells = (
            without_remarks(BRACKETS.sub("", cell)) if _MARKUP.search(cell) else cell
            for _, cell in self._cells
        )
        return [words for cell in cells if (words := [*filter(None, BREAK.split(cell.casefold()))])]

    @cached_property
    def _vocabulary(self) -> Counter[str]:
        return Counter(word for words in self._phrases for word in set(words))

    @cached_property
    def _followers(self) -> set[str]:
        return {word for words in self._phrases for word in words[1:]}

    @cached_property
    def _has_glottal_stops(self) -> bool:
        return any(re.search(r"\w\?\w", word) for word in self._vocabulary)

    @cached_property
    def _apostrophes(self) -> set[str]:
        cells = (re.sub(rf"\s['‘’`]{GLOSS}['’](?!\w)", "", cell) for _, cell in self._cells)
        return set("".join(_IN_QUOTES.sub("", cell) for cell in cells)) & set(APOSTROPHES)

    @cached_property
    def _clicks(self) -> re.Pattern[str]:
        """`/`, `=` and `#` are typed for clicks in a list that has a cell that starts so."""
        starts = (re.match(r"([/=#])(?=[^\W\d])(?!.*/(?!\w))", cell) for _, cell in self._cells)
        signs = "".join({start[1] for start in starts if start})
        return re.compile(rf"(?://{f'|[{signs}]' if signs else ''})(?=['’]?[^\W\d])")


def _tidy(text: str) -> str:
    """Plain punctuation, and one line break or plain space for each run of white space."""
    lines = text.translate(_PUNCTUATION).splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _is_affix(text: str) -> bool:
    is_short = sum(map(str.isalpha, text)) <= _LONGEST_AFFIX
    return is_short and not re.search(f"[{_NOT_LATIN}]", text)


def _first_in_brackets(bracket: re.Match[str]) -> str:
    inside = re.split(r"\s[~|]|[/;]", bracket[1])[0]
    return bracket[0][0] + re.sub(",", _hidden(","), inside) + bracket[0][-1]


def _hidden(text: str) -> str:
    return "".join(c if c.isalpha() or ord(c) > 0xFFF0 else chr(_HIDDEN + ord(c)) for c in text)


def _shown(text: str, only: str = "") -> str:
    signs = only and f"[{_hidden(only)}]"
    return re.sub(signs or "[\U000f0000-\U000ffff0]", lambda c: chr(ord(c[0]) - _HIDDEN), text)
