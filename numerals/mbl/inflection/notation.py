"""Words in IPA, ARPAbet or spelling, as segments and syllables."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from numerals.errors import InputError
from numerals.limits import MAX_WORD_SOUNDS
from numerals.phonology.classes import STRESS_AND_SYLLABLE_MARKS, syllable_role
from numerals.text import nfc

NOTATIONS = ("ipa", "arpabet", "spelling")

_ARPABET = dict(
    re.findall(
        r"([A-Z]+)=(\S+)",
        "AA=ɑ AE=æ AH=ʌ AO=ɔ AW=aʊ AX=ə AY=aɪ EH=ɛ ER=ɚ EY=eɪ IH=ɪ IX=ɨ IY=i OW=oʊ OY=ɔɪ UH=ʊ "
        "UW=u B=b CH=tʃ D=d DH=ð F=f G=ɡ HH=h JH=dʒ K=k L=l M=m N=n NG=ŋ P=p R=ɹ S=s SH=ʃ T=t "
        "TH=θ V=v W=w Y=j Z=z ZH=ʒ",
    )
)
_LETTER = r".[\u0300-\u035b\u035d-\u0360\u0362-\u036f]*"
_IPA_SEGMENT = re.compile(rf"[ˈˌ.]*(?:{_LETTER}[\u035c\u0361])?{_LETTER}[ʰ-ʸːˑ˞ˠ-˩ʼ:]*")
_ONLY_IN_IPA = re.compile(r"[ɐ-ʯˈˌː]")


class Syllable(NamedTuple):
    onset: str
    peak: str
    glide: str  # the rest of the nucleus: length, or the end of a diphthong
    coda: str
    stressed: bool


class Segmented(NamedTuple):
    """`segments` are compared; `typed` has the same with stress and capitals."""

    segments: tuple[str, ...]
    typed: tuple[str, ...]


def detect_notation(words: Sequence[str]) -> str:
    """The notation of most words."""
    sample = words[:: len(words) // 500 + 1]

    def most(tests: Iterable[object], share: float = 0.5) -> bool:
        return sum(map(bool, tests)) > share * len(sample)

    if most(all(s.rstrip("012") in _ARPABET for s in word.upper().split()) for word in sample):
        return "arpabet"
    spaced = most(" " in word and max(map(len, word.split())) <= 4 for word in sample)
    return "ipa" if spaced or most(map(_ONLY_IN_IPA.search, sample), 0.2) else "spelling"


@lru_cache(maxsize=2**14)
def parse(text: str, notation: str) -> Segmented:
    text = nfc(text.strip())
    if notation == "arpabet":
        typed = text.upper().split()
        segments = [sound.rstrip("012") for sound in typed]
        if unknown := [sound for sound in segments if sound not in _ARPABET]:
            raise InputError(f"{unknown[0]} in '{text}' is not ARPAbet; write as in S P L IH1 NG")
    elif notation == "ipa":
        text = text.strip("/[] ").replace("g", "ɡ")
        typed = re.findall(r"[ˈˌ. ]*[^ˈˌ. ]+", text) if " " in text else _IPA_SEGMENT.findall(text)
        typed = [
            sound.replace(" ", "") for sound in typed if sound.strip(STRESS_AND_SYLLABLE_MARKS)
        ]
        segments = [sound.lstrip(STRESS_AND_SYLLABLE_MARKS) for sound in typed]
    elif text.isascii():
        typed, segments = list(text), list(text.lower())
    else:
        typed = re.findall(_LETTER, text, re.S)
        segments = [letter.lower() for letter in typed]
    if not 0 < len(segments) <= MAX_WORD_SOUNDS:
        raise InputError(f"'{text[:40]}' must have from 1 to {MAX_WORD_SOUNDS} sounds or letters")
    return Segmented(tuple(segments), tuple(typed))


def arpabet_to_ipa(text: str) -> str:
    """IPA with a space between sounds, and without stress."""
    word = parse(text, "arpabet")
    return " ".join("ə" if t == "AH0" else _ARPABET[s] for s, t in zip(*word, strict=True))


@lru_cache(maxsize=4096)
def kind(segment: str) -> str:
    """The role in a syllable, V, G or C, of a segment in any notation."""
    return syllable_role(_ARPABET.get(segment, segment))


@lru_cache(maxsize=2**17)
def syllables(text: str, notation: str) -> tuple[Syllable, ...]:
    """Split at the marks given; between unmarked nuclei, the last consonant starts a syllable.

    Adjacent vowels make one nucleus, unless the sounds are written apart.
    """
    segments, typed = parse(text, notation)
    apart = notation != "spelling" and " " in text.strip()
    marked = [
        i
        for i, sound in enumerate(typed)
        if notation == "ipa" and sound[0] in STRESS_AND_SYLLABLE_MARKS
    ]
    joiner = " " if notation == "arpabet" else ""
    found = []
    for start, peak, coda, end in _syllable_spans("".join(map(kind, segments)), (*marked,), apart):
        vowel = segments[peak].rstrip("ːˑ:")
        found.append(
            Syllable(
                joiner.join(segments[start:peak]),
                vowel,
                "".join(segments[peak:coda])[len(vowel) :],
                joiner.join(segments[coda:end]),
                typed[peak].endswith("1") if joiner else "ˈ" in "".join(typed[start:coda]),
            )
        )
    return tuple(found)


@lru_cache(maxsize=2**15)
def _syllable_spans(
    kinds: str, marked: tuple[int, ...], apart: bool
) -> list[tuple[int, int, int, int]]:
    """Where each syllable, its nucleus and its coda start, and where it ends."""
    nucleus = re.compile("VG*" if apart else "V[VG]*")
    nuclei = [
        match.span()
        for start, end in pairwise([0, *marked, len(kinds)])
        for match in nucleus.finditer(kinds, start, end)
    ] or [(len(kinds) - 1, len(kinds))]
    edges = [0]
    for (_, coda), (peak, _) in pairwise(nuclei):
        edges.append(next((mark for mark in marked if coda <= mark <= peak), max(coda, peak - 1)))
    edges.append(len(kinds))
    return [(edges[i], *span, edges[i + 1]) for i, span in enumerate(nuclei)]
