"""Carrying morpheme boundaries over from a word's sounds to its letters.

Each sound is written with up to four letters, or none. EM learns how from the list itself.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import numpy as np

from numerals.annotation import Sounds, System
from numerals.arrays import Floats, Ints
from numerals.phonology.classes import is_tone, is_vowel
from numerals.phonology.forms import Forms
from numerals.text import letters, nfc, without_accents

SPELLING = "spelling"

_LONGEST, _ROUNDS, _BATCH = 4, 8, 256
# How probable the place of each cut must be, and what share of the letters must be accounted for.
_SURE, _EXPLAINED = 0.8, 0.6

Pieces = tuple[Sounds, ...]


class _Batch(NamedTuple):
    """Words of equally many sounds; `graphemes[word, start, length]` is 0 where there is none."""

    words: list[int]
    sounds: Ints
    graphemes: Ints
    sizes: Ints


def spellings(system: System) -> list[str]:
    """How each annotated word is written, without the remarks and variants in its cell."""
    forms = Forms.of(system.numerals)
    return [written(forms.read(n.form, n.number).spelling) for n, _ in system.annotated]


def written(form: str) -> str:
    """In lower case, with a space for whatever parts its words."""

    def is_letter(character: str) -> bool:
        return unicodedata.category(character)[0] in "LMN" or character in "'’ǃ"

    return " ".join("".join(run) for kept, run in groupby(nfc(form.lower()), is_letter) if kept)


def spelled_pieces(words: Sequence[tuple[str, Pieces]]) -> list[Pieces | None]:
    """For each written word with its morphs' sounds, their letters; None where that is unsure."""
    found = [_as_transcribed(text, pieces) for text, pieces in words]
    usable = [i for i, (text, pieces) in enumerate(words) if text and any(pieces)]
    if all(found[i] for i in usable):
        return found
    batches, sounds, graphemes = _batches(words, usable)
    prior = _prior(sounds, graphemes)
    counts = np.zeros_like(prior)
    for _ in range(_ROUNDS):
        model = (counts + prior) / (counts + prior).sum(axis=1, keepdims=True)
        counts = np.zeros_like(prior)
        for batch in batches:
            np.add.at(counts, _cells(batch), _posteriors(batch, model))
    # A way of writing a sound is believed if it looks right, or recurs.
    believed = (prior >= 0.02) | (counts > 1.5)
    for batch in batches:
        chances = _posteriors(batch, model)
        explained = (chances * believed[_cells(batch)]).sum(axis=(1, 2)) @ np.arange(_LONGEST + 1)
        for row in np.flatnonzero(explained >= _EXPLAINED * batch.sizes):
            index = batch.words[row]
            found[index] = found[index] or _cut(*words[index], chances[row].sum(axis=2))
    return found


def _as_transcribed(text: str, pieces: Pieces) -> Pieces | None:
    spelled = tuple(letters("".join(piece).lower()) for piece in pieces)
    return spelled if text and sum(spelled, ()) == letters(text) else None


def _cut(text: str, pieces: Pieces, starts: Floats) -> Pieces | None:
    """`starts[sound, letter]` is the chance that the sound's letters start there."""
    word, edges = letters(text), [0]
    for end in accumulate(map(len, pieces)):
        if end < len(starts) and starts[end].max() < _SURE:
            return None
        edges.append(int(starts[end].argmax()) if end < len(starts) else len(word))
    spelled = tuple(word[start:end] for start, end in pairwise(edges))
    return spelled if list(map(bool, spelled)) == list(map(bool, pieces)) else None


def _batches(
    words: Sequence[tuple[str, Pieces]], usable: list[int]
) -> tuple[list[_Batch], list[str], list[Sounds]]:
    sounds: dict[str, int] = {}
    graphemes: dict[Sounds, int] = {("",): 0, (): 1}
    said = {i: [sounds.setdefault(s, len(sounds)) for s in sum(words[i][1], ())] for i in usable}
    batches = []
    for _, group in groupby(sorted(usable, key=lambda i: len(said[i])), lambda i: len(said[i])):
        alike = list(group)
        for chosen in (alike[start : start + _BATCH] for start in range(0, len(alike), _BATCH)):
            sizes = np.array([len(letters(words[i][0])) for i in chosen])
            table = np.zeros((len(chosen), sizes.max() + 1, _LONGEST + 1), np.int64)
            table[:, :, 0] = 1
            for row, index in enumerate(chosen):
                for start, part in _graphemes(words[index][0]):
                    table[row, start, len(part)] = graphemes.setdefault(part, len(graphemes))
            batches.append(_Batch(chosen, np.array([said[i] for i in chosen]), table, sizes))
    return batches, list(sounds), list(graphemes)


def _graphemes(text: str) -> Iterator[tuple[int, Sounds]]:
    """The runs of letters within a word of the text, with the number of letters before each."""
    before = 0
    for word in map(letters, text.split()):
        for start in range(len(word)):
            for end in range(start + 1, min(start + _LONGEST, len(word)) + 1):
                yield before + start, word[start:end]
        before += len(word)


def _prior(sounds: list[str], graphemes: list[Sounds]) -> Floats:
    """Highest for a sound's own letter, then for one of its kind, and lower for more letters."""
    alphabet = {letter: n for n, letter in enumerate({g: 0 for run in graphemes[2:] for g in run})}
    plain = [without_accents(letter)[:1] for letter in alphabet]
    vowels = np.array([is_vowel(letter) for letter in alphabet])
    spelt = np.full((len(graphemes), _LONGEST), -1)
    for row, run in enumerate(graphemes[2:], 2):
        spelt[row, : len(run)] = [alphabet[letter] for letter in run]
    prior = np.zeros((len(sounds), len(graphemes)))
    for row, sound in enumerate(sounds):
        bare = without_accents(sound)
        own = np.array([letter in bare for letter in plain])
        fit = np.where(own, 1.0, np.where(vowels == is_vowel(sound), 0.01, 0.001))
        each = np.where(spelt < 0, 1, np.maximum(fit, 0.002)[spelt] ** 0.5)
        prior[row] = np.append(fit, 0)[spelt].max(axis=1) ** 0.5 * each.prod(axis=1)
        prior[row] *= 0.2 ** ((spelt >= 0).sum(axis=1) - 1.0)
        prior[row, 1] = 1.0 if is_tone(sound) else 0.005
    return prior


def _cells(batch: _Batch) -> tuple[Ints, Ints]:
    return batch.sounds[:, :, None, None], batch.graphemes[:, None]


def _posteriors(batch: _Batch, model: Floats) -> Floats:
    """By word, sound, first letter and length, the chance that the sound is written so."""
    steps = model[_cells(batch)]
    n_words, n_sounds, width, _ = steps.shape
    forward, backward = np.zeros((2, n_words, n_sounds + 1, width + _LONGEST))
    forward[:, 0, 0] = backward[np.arange(n_words), -1, batch.sizes] = 1
    for sound in range(n_sounds):
        for length in range(_LONGEST + 1):
            reached = forward[:, sound, :width] * steps[:, sound, :, length]
            forward[:, sound + 1, length : length + width] += reached
    for sound in reversed(range(n_sounds)):
        for length in range(_LONGEST + 1):
            steps[:, sound, :, length] *= backward[:, sound + 1, length : length + width]
        backward[:, sound, :width] = steps[:, sound].sum(axis=2)
    total = np.maximum(backward[:, 0, 0], 1e-300)[:, None, None, None]
    return np.asarray(forward[:, :-1, :width, None] * steps / total)
