"""Cuts inside a morph: class prefixes, endings without a value, and linkers that are stacked.

Each is decided once for a morph, not for each word that has it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from math import log, log1p, prod
from typing import NamedTuple

import numpy as np

from numerals.annotation.formula import Value
from numerals.arrays import Floats
from numerals.learning.copying import Alphabet
from numerals.learning.network import Priors
from numerals.learning.trees import Piece, Role, Tree, Word

MorphType = tuple[str, Value | None]

# Further uses of a morph come with a longer list, and say no more about it.
_MANY = 20


class Cut(NamedTuple):
    """`suffix` says that the stem stands before the position, not after it."""

    morph: MorphType
    position: int
    suffix: bool

    @property
    def affix(self) -> str:
        text = self.morph[0]
        return text[self.position :] if self.suffix else text[: self.position]


class Morphs:
    """The morphs of a list, and the cuts inside them that have anything in their favour."""

    def __init__(self, words: Sequence[Word], trees: Sequence[Tree], alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        self._uses: Counter[MorphType] = Counter()
        self._given: set[MorphType] = set()
        self._spaces: Counter[tuple[MorphType, int]] = Counter()
        guessed: Counter[MorphType] = Counter()
        for word, tree in zip(words, trees, strict=True):
            morphs = [piece[:2] for piece in tree.pieces]
            (self._uses if word.votes else guessed).update(morphs)
            if word.fixed:
                self._given.update(morphs)
            for morph, start in zip(morphs, tree.edges, strict=False) if word.breaks else ():
                for space in word.breaks:
                    if start < space < start + len(morph[0]):
                        self._spaces[morph, space - start] += 1
        self._open = [morph for morph in self._uses + guessed if morph not in self._given]
        self._free = {(word.text, word.number) for word in words if word.votes}
        self._variants = len(self._free) / (len({number for _, number in self._free}) or 1)
        found = [item for suffix in (True, False) for item in self._cuts(suffix)]
        self.cuts = [cut for cut, _ in found]
        self.evidence: Floats = np.array([evidence for _, evidence in found], float)

    def at_space(self, cut: Cut) -> bool:
        return 2 * self._spaces[cut[:2]] > self._uses[cut.morph]

    def _cuts(self, suffix: bool) -> Iterator[tuple[Cut, tuple[float, ...]]]:
        """Prefixes are found as the suffixes of the words read backwards."""
        step, alphabet = 1 if suffix else -1, self._alphabet
        forms: dict[Hashable, set[str]] = defaultdict(set)
        for text, value in self._uses:
            forms[value].add(text[::step])
        # Who has each ending; who also occurs without it; and whose stem also takes another.
        having, dropping, swapping, refusing = (defaultdict(set) for _ in range(4))
        for text, value in self._uses:
            form, owner = text[::step], text if value is None else value
            for size in range(1, len(form)):
                stem, ending = form[:size], form[size:]
                having[ending].add(owner)
                if stem in forms[value]:
                    dropping[ending].add(owner)
                elif value is not None and _parts_at(form, size, forms[value]):
                    swapping[ending].add(owner)
                if (text, value) in self._given:
                    refusing[ending].add(owner)
        digits = {value for value in forms if isinstance(value, int) and value <= 10}
        # What several digits share at this edge, by its inner part: class prefixes tend to rhyme.
        rhymes: dict[str, set[Hashable]] = defaultdict(set)
        # The same, whether or not several digits have the whole ending.
        echoes: dict[str, set[Hashable]] = defaultdict(set)
        for ending, owners in having.items():
            echoes[ending[:-1]] |= (among_digits := owners & digits)
            if len(ending) > 1 and len(among_digits) > 1:
                rhymes[ending[:-1]] |= among_digits
        sharing = len({owner for owners in rhymes.values() for owner in owners}) / (len(digits) + 1)
        for morph in self._open:
            text, value = morph
            form, owner = text[::step], text if value is None else value
            for size in range(1, len(form)):
                stem, ending = form[:size], form[size:]
                cut = Cut(morph, size if suffix else len(form) - size, suffix)
                others = having[ending] - {owner}
                alone = ending in forms[None]
                bare, swapped = stem in forms[value], owner in swapping[ending]
                rhyming = rhymes.get(ending[:-1], set()) - {owner}
                if not (others or rhyming or alone or bare or swapped or cut[:2] in self._spaces):
                    continue
                evidence = (
                    suffix,
                    value is None,
                    value in digits,
                    value == 1,
                    value == 10,
                    morph in self._free,
                    log1p(min(self._uses[morph], _MANY)),
                    self._variants > 1.3,
                    log(alphabet.size(stem)),
                    log(alphabet.size(ending)),
                    alphabet.size(stem) == 1,
                    alphabet.size(ending) == 1,
                    not alphabet.vowels.isdisjoint(stem),
                    not alphabet.vowels.isdisjoint(ending),
                    stem[-1] in alphabet.vowels,
                    ending[0] in alphabet.vowels,
                    text[cut.position] in alphabet.tones,
                    text[cut.position - 1] in alphabet.tones,
                    log1p(len(others)),
                    log1p(len(rhyming - others)),
                    sharing,
                    len(echoes[ending[:-1]] - {owner}) / (len(digits) + 1) if ending[1:] else 0,
                    value is not None and value > 10,
                    min(len(others), 4) * min(alphabet.size(ending), 3) / 6,
                    len(others & digits) / (len(digits) + 1),
                    log1p(len(others - having[form[size - 1 :]])) if size > 1 else 0,
                    log1p(len(having[ending[1:]] - having[ending])),
                    value in digits and not others.isdisjoint((value - 1, value + 1)),
                    not others.isdisjoint((1, 2)),
                    log1p(len(dropping[ending] - {owner})),
                    log1p(len(swapping[ending] - {owner})),
                    bare,
                    log1p(min(self._uses[stem[::step], value], _MANY)),
                    swapped,
                    alone,
                    log1p(min(self._uses[ending[::step], None], _MANY)),
                    stem in forms[None],
                    self._spaces[cut[:2]] / (self._uses[morph] or 1),
                    bool(self._spaces),
                    (ending[::step], None) in self._given,
                    (stem[::step], value) in self._given,
                    log1p(len(refusing[ending])),
                )
                yield cut, evidence


def _parts_at(form: str, size: int, others: set[str]) -> bool:
    start = form[:size]
    return any(other.startswith(start) and other[size] != form[size] for other in others)


def with_affixes(
    words: Sequence[Word], trees: Sequence[Tree], alphabet: Alphabet, priors: Priors
) -> list[Tree]:
    morphs = Morphs(words, trees, alphabet)
    if not morphs.cuts or "affix" not in priors:
        return list(trees)
    prefixes, suffixes = _users_affixes(words)
    # What the user has cut off the end of a stem is no prefix, and the other way round.
    barred = suffixes - prefixes, prefixes - suffixes
    # The chances that a position starts the stem, and that it ends it.
    chances: dict[MorphType, dict[int, list[float]]] = defaultdict(dict)
    for cut, chance in zip(
        morphs.cuts, priors["affix"].chances(morphs.evidence).tolist(), strict=True
    ):
        sides = chances[cut.morph].setdefault(cut.position, [0.0, 0.0])
        sides[cut.suffix] = chance * (cut.affix not in barred[cut.suffix]) + morphs.at_space(cut)
    splits = {morph: _split(morph, positions) for morph, positions in chances.items()}

    def revised(tree: Tree) -> Tree:
        pieces, chance = [], tree.chance
        for piece in tree.pieces:
            parts, sure = splits.get(piece[:2], ((), 1.0))
            role = Role.AFFIX if piece.value is not None else piece.role
            pieces += [p if p.value is not None else p._replace(role=role) for p in parts] or [
                piece
            ]
            chance *= sure
        return Tree(tuple(pieces), tree.formula, chance)

    return [word.fixed or revised(tree) for word, tree in zip(words, trees, strict=True)]


def _users_affixes(words: Sequence[Word]) -> tuple[set[str], set[str]]:
    """Those that may stand before a stem, and those that may stand after one."""
    prefixes, suffixes = set(), set()
    for pieces in (word.fixed.pieces for word in words if word.fixed):
        stems = [index for index, piece in enumerate(pieces) if piece.value is not None]
        for index, (text, value, _) in enumerate(pieces):
            if value is None and (index + 1 in stems or index < min(stems, default=0)):
                prefixes.add(text)
            if value is None and (index - 1 in stems or index > max(stems, default=0)):
                suffixes.add(text)
    return prefixes, suffixes


def _split(morph: MorphType, chances: dict[int, list[float]]) -> tuple[list[Piece], float]:
    """The pieces of a morph, or none if it stays whole, and the chance that this is right."""
    text, value = morph
    either = {position: min(1.0, max(sides)) for position, sides in chances.items()}
    sure = prod([max(chance, 1 - chance) for chance in either.values()])
    cuts = sorted(position for position, chance in either.items() if chance > 0.5)
    if not cuts:
        return [], sure
    texts = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
    stem = max(
        range(len(texts)),
        key=lambda index: sum(chances[cut][i >= index] for i, cut in enumerate(cuts)),
    )
    return [Piece(part, value if i == stem else None) for i, part in enumerate(texts)], sure
