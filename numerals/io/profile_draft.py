"""Drafting an orthography profile from a list, for the user to correct."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from numerals.annotation import Sounds, System
from numerals.errors import InputError
from numerals.io.corpus import Languages, Source, load
from numerals.io.entries import row_entries
from numerals.io.replace import replace_table
from numerals.phonology.classes import is_vowel
from numerals.phonology.clts import is_sound, likely_meant
from numerals.phonology.forms import Forms, Written
from numerals.phonology.spelling import spell
from numerals.text import counted

_EXAMPLES = 3
_LONGEST_GRAPHEME = 3
# Pairs that many spellings use for one sound. They are only pointed out, as they may be two.
_DIGRAPHS = (
    {"ch": "tʃ", "sh": "ʃ", "zh": "ʒ", "ng": "ŋ", "ny": "ɲ", "gh": "ɣ", "dh": "ð", "bh": "bʱ"}
    | {"ph": "pʰ", "th": "tʰ", "kh": "kʰ", "kw": "kʷ", "gw": "gʷ", "qu": "k", "tj": "c"}
    | {pair: pair for pair in ("ts", "dz", "tʃ", "dʒ", "tɕ", "dʑ", "kp", "gb")}
)
# Letters that are or look like IPA, while spellings often mean another sound.
_AMBIGUOUS = dict(zip("cjqxyäöüß", ("k or tʃ", "dʒ", "k or ʔ", "ʃ", *"jɛøys"), strict=True))
_SIGNS = re.compile(r"//|\|\||[?/=#]")


@dataclass(frozen=True, repr=False)
class ProfileDraft:
    rows: tuple[tuple[str, str, int, str, str], ...]
    columns = ("Grapheme", "IPA", "Frequency", "Examples", "Note")

    def __repr__(self) -> str:
        noted = sum(bool(note) for *_, note in self.rows)
        return f"{counted(len(self.rows), 'grapheme')}, {noted} with a note"

    def write(self, out: str | os.PathLike[str], *, force: bool = False) -> Path | None:
        """Write TSV, CSV or xlsx, and return the backup of a file that this changes."""
        return replace_table(Path(out), self.columns, self.rows, force=force)


class _Word(NamedTuple):
    """`letters` has those of each part between spaces, and `signs` those typed for a click or
    a glottal stop. `sounds` are only what the user has given."""

    spelling: str
    letters: Sequence[Sounds]
    signs: Sequence[str]
    sounds: Sounds

    @property
    def groups(self) -> Iterator[Sounds]:
        yield from ((sign,) for sign in self.signs)
        for letters in self.letters:
            yield from _groups(letters)


def draft_profile(source: Source = None, languages: Languages = None) -> ProfileDraft:
    """Each grapheme stands for itself, unless the words whose sounds are given show otherwise."""
    words = [word for system in load(source, languages).systems for word in _words(system)]
    if not words:
        raise InputError("no row has a FORM, so there is no spelling to describe; fill some in")
    shown = _shown_sounds(words)
    unsure = {group for word in words if not word.sounds for group in word.groups}
    longer = {group for group in shown if len(group) > 1} | set(filter(_one_sound, unsure))
    counts: Counter[Sounds] = Counter()
    examples: dict[Sounds, dict[str, None]] = defaultdict(dict)
    for word in words:
        for group in word.groups:
            # Once `ts` is a grapheme, `tsʰ` must be one too, or it would lose its last sign.
            if len(group) == 1 or group in longer or _plain(group) in longer:
                counts[group] += 1
                if len(examples[group]) < _EXAMPLES:
                    examples[group][word.spelling] = None
    rows = {}
    for group, count in counts.items():
        text = "".join(group)
        sounds, note = shown.get(group) or _guess(group, shown)
        rows[text] = (text, sounds, count, ", ".join(examples[group]), note)
    return ProfileDraft(tuple(rows[text] for text in sorted(rows)))


def _words(system: System) -> Iterator[_Word]:
    forms = Forms.of(system.numerals)
    for row_entry in row_entries(replace(system, orthography=None)):
        numeral, entry = row_entry.numeral, row_entry.entry
        written = forms.read(numeral.form, numeral.number)
        parts = [spell(written._replace(words=[part])).sounds for part in written.words]
        if any(parts):
            signs = [sign for part in written.words for sign in _SIGNS.findall(part)]
            is_given = not row_entry.spelled or numeral.row["IPA"]
            yield _Word(written.spelling, parts, signs, entry.sounds if entry and is_given else ())


def _plain(letters: Sounds) -> Sounds:
    """Without the diacritics of the last."""
    return (*letters[:-1], letters[-1][0])


def _groups(letters: Sounds) -> Iterator[Sounds]:
    for size in range(1, _LONGEST_GRAPHEME + 1):
        yield from (letters[at : at + size] for at in range(len(letters) - size + 1))


def _one_sound(letters: Sounds) -> str:
    if len(letters) != 2:
        return ""
    return f"{letters[0]}ː" if letters[0] == letters[1] else _DIGRAPHS.get("".join(letters), "")


def _guess(letters: Sounds, shown: Mapping[Sounds, tuple[str, str]]) -> tuple[str, str]:
    """The sounds that the letters are read as without a profile, and a note."""
    if len(letters) > 1:
        plain, diacritics = _plain(letters), letters[-1][1:]
        if plain in shown:
            return shown[plain][0] + diacritics, ""
        one = _one_sound(letters) or _one_sound(plain) + diacritics
        return " ".join(letters), f"two sounds, or one such as {one}?"
    (letter,) = letters
    if _SIGNS.fullmatch(letter):
        return spell(Written("", [f"{letter}a"])).sounds[0], "if this is no sound, write NULL"
    if not is_sound(letter):
        likely = _AMBIGUOUS.get(letter) or likely_meant(letter)
        return letter, "not IPA" + (f"; perhaps {likely}" if likely else "")
    return letter, f"or is it {_AMBIGUOUS[letter]}?" if letter in _AMBIGUOUS else ""


def _shown_sounds(words: Sequence[_Word]) -> dict[Sounds, tuple[str, str]]:
    """What letters stand for in the words whose sounds are given, with a note."""
    votes: dict[Sounds, Counter[Sounds]] = defaultdict(Counter)
    seen: Counter[Sounds] = Counter()
    for word in words:
        if word.sounds:
            letters = tuple(letter for part in word.letters for letter in part)
            seen.update(_groups(letters))
            for grapheme, sounds in _paired(letters, word.sounds):
                votes[grapheme][sounds] += 1
    shown = {}
    for grapheme, counts in votes.items():
        (sounds, count), *others = counts.most_common(3)
        if len(grapheme) == 1 or 2 * count > seen[grapheme] >= count:
            note = " or ".join(" ".join(other) for other, _ in others)
            shown[grapheme] = " ".join(sounds), note and f"in some of your words {note}"
    return shown


def _paired(letters: Sounds, sounds: Sounds) -> Iterator[tuple[Sounds, Sounds]]:
    """Letters with their sounds, where the two line up beyond doubt."""
    pairs: list[tuple[Sounds, Sounds]] = []
    for _, start, end, first, last in SequenceMatcher(None, letters, sounds, False).get_opcodes():
        written, said = letters[start:end], sounds[first:last]
        runs = [[tuple(run) for _, run in groupby(side, is_vowel)] for side in (written, said)]
        if len(runs[0]) != len(runs[1]):
            runs = [[written], [said]]
        for some, others in zip(*runs, strict=True):
            if len(some) == len(others):
                pairs += [((a,), (b,)) for a, b in zip(some, others, strict=True)]
            elif not others and pairs:
                # A silent letter belongs to the one before it.
                pairs[-1] = (pairs[-1][0] + some, pairs[-1][1])
            else:
                pairs.append((some, others))
    return (pair for pair in pairs if all(pair) and 1 in map(len, pair))
