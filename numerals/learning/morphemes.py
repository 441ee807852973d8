"""Grouping morphs into morphemes, each with one ID, one gloss and one underlying form."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, product, zip_longest
from math import log

import numpy as np

from numerals.annotation import NO_COGNATE, NO_GLOSS, Annotation, Morph, Sound, Sounds
from numerals.annotation.analysis import Entry
from numerals.annotation.formula import Value
from numerals.annotation.numbers import english_gloss
from numerals.arrays import Floats
from numerals.learning.affixes import MorphType
from numerals.learning.constructions import HALF
from numerals.learning.copying import Alphabet
from numerals.learning.network import Priors
from numerals.learning.trees import Piece, Role, Tree, Word
from numerals.limits import MAX_NUMBER

# A morph is compared with only so many others of its value.
_MOST_COMPARED = 12


@dataclass(eq=False)
class _Morpheme:
    underlying: Sounds
    value: Value | None
    role: Role
    cognate: int = NO_COGNATE
    gloss: str = ""


class Allomorphy:
    """The morphs of a list, the likeliest underlying form first, and the pairs that may be one."""

    def __init__(
        self,
        words: Sequence[Word],
        trees: Sequence[Tree],
        alphabet: Alphabet,
        given: Iterable[MorphType] = (),
    ) -> None:
        pairs = list(zip(words, trees, strict=True))
        uses = Counter([piece[:2] for word, tree in pairs if word.votes for piece in tree.pieces])
        free = {
            piece[:2]
            for word, tree in pairs
            for piece in tree.pieces
            if word.votes and piece.value == word.number
        }
        guessed = {piece[:2] for word, tree in pairs if not word.votes for piece in tree.pieces}
        ranked = sorted(
            {*uses, *guessed},
            key=lambda m: (m not in free, -uses[m], m[0], m[1] is None, m[1] or 0),
        )
        self.morphs = list(dict.fromkeys([*given, *ranked]))
        earlier: dict[Value | None, list[str]] = defaultdict(list)
        self.pairs: list[tuple[MorphType, MorphType]] = []
        for text, value in self.morphs:
            self.pairs += [((form, value), (text, value)) for form in earlier[value]]
            earlier[value] = [*earlier[value], text][:_MOST_COMPARED]
        texts = [(one[0], other[0]) for one, other in self.pairs]
        odds = alphabet.log_odds([*texts, *(pair[::-1] for pair in texts)])
        self.evidence: Floats = np.array(
            [
                (
                    np.clip(max(there, back), -6, 8) / 3,
                    np.clip(min(there, back), -6, 8) / 3,
                    log(alphabet.size(min(one, other, key=len))),
                    abs(log(len(one) / len(other))),
                    one[0] == other[0],
                    one[-1] == other[-1],
                    one in other or other in one,
                    value is None,
                    value is not None and value >= 10,
                    (one, value) in free,
                    (other, value) in free,
                )
                for ((one, value), (other, _)), there, back in zip(
                    self.pairs, odds, odds[len(texts) :], strict=False
                )
            ],
            float,
        )


class Lexicon:
    """The morphemes of a language. The user's come first, and are never changed."""

    def __init__(
        self,
        words: Sequence[Word],
        trees: Sequence[Tree],
        given: Sequence[tuple[Annotation, Sequence[Piece]]],
        alphabet: Alphabet,
        priors: Priors,
    ) -> None:
        """`given` are the user's words, each with a piece for every morph, silent ones too."""
        self._alphabet = alphabet
        self._morphemes: list[_Morpheme] = []
        self._of_type: dict[MorphType, _Morpheme] = {}
        self._morphs: dict[MorphType, Morph] = {}
        self._of_user: dict[Annotation, list[_Morpheme]] = {}
        models = self._adopt(given)
        roles = {
            p[:2]: p.role
            for p, _ in Counter(p for t in trees for p in t.pieces).most_common()[::-1]
        }
        allomorphy = Allomorphy(words, trees, alphabet, models)
        chances = (
            priors["allomorph"].chances(allomorphy.evidence).tolist() if allomorphy.pairs else []
        )
        nearest: dict[MorphType, tuple[float, MorphType]] = {}
        for (one, other), chance in zip(allomorphy.pairs, chances, strict=True):
            if chance > nearest.get(other, (0.5,))[0]:
                nearest[other] = chance, one
        for morph in allomorphy.morphs:
            if morph in nearest:
                self._of_type.setdefault(morph, self._of_type[nearest[morph][1]])
            elif morph not in self._of_type:
                self._of_type[morph] = self._coin(alphabet.decode(morph[0]), morph[1], roles[morph])
        changed = {
            morph: alphabet.encode(morpheme.underlying)
            for morph, morpheme in self._of_type.items()
            if morph not in self._morphs
        }
        alphabet.align_all((under, m[0]) for m, under in changed.items() if under and under != m[0])
        self._morphs |= {m: aligned(m[0], under, alphabet) for m, under in changed.items()}

    def annotation(self, tree: Tree) -> Annotation:
        types = [piece[:2] for piece in tree.pieces]
        morphemes = [self._of_type[morph] for morph in types]
        return _labelled(tuple([self._morphs[morph] for morph in types]), morphemes)

    def completed(self, known: Annotation) -> Annotation:
        """The user's word, with the layers that it lacks."""
        if known.cognates and known.glosses:
            return known
        ours = _labelled(known.morphs, self._of_user[known])
        return Annotation(
            known.morphs, known.cognates or ours.cognates, known.glosses or ours.glosses
        )

    def label(self, entries: Sequence[Entry], trees: Sequence[Tree], reserved: Set[int]) -> None:
        """Give every morpheme the user's labels, else its ID of the last draft, else new ones."""
        votes: Counter[tuple[_Morpheme, str]] = Counter()
        earlier: dict[Sounds, set[tuple[int, str]]] = defaultdict(set)
        for entry, tree in zip(entries, trees, strict=True):
            if len(entry.glosses) == len(tree.pieces) and not entry.known:
                votes.update(
                    zip([self._of_type[p[:2]] for p in tree.pieces], entry.glosses, strict=True)
                )
            if word := entry.drafted:
                for morph, cognate, gloss in zip(
                    word.morphs, word.cognates, word.glosses, strict=False
                ):
                    earlier[morph.underlying].add((cognate, gloss))
        glosses = {morpheme.gloss for morpheme in self._morphemes}
        for (morpheme, gloss), _ in sorted(
            votes.most_common(), key=lambda item: (-item[1], item[0][1])
        ):
            if not morpheme.gloss and gloss != NO_GLOSS:
                morpheme.gloss = _unused(gloss, glosses)
        taken = {morpheme.cognate for morpheme in self._morphemes} | {NO_COGNATE}
        written = (
            taken | reserved | {cognate for labels in earlier.values() for cognate, _ in labels}
        )
        fresh = (cognate for cognate in count(1) if cognate not in written)
        morphemes = sorted(self._morphemes, key=lambda m: (m.value is None, m.value or 0))
        for morpheme in morphemes:
            morpheme.gloss = morpheme.gloss or _unused(_name(morpheme), glosses)
        for same_gloss, morpheme in product((True, False), morphemes):
            for cognate, gloss in sorted(earlier[morpheme.underlying]):
                if same_gloss <= (gloss == morpheme.gloss) and cognate not in taken:
                    morpheme.cognate = morpheme.cognate or cognate
                    taken.add(morpheme.cognate)
        for morpheme in morphemes:
            morpheme.cognate = morpheme.cognate or next(fresh)

    def _adopt(self, given: Sequence[tuple[Annotation, Sequence[Piece]]]) -> list[MorphType]:
        """Enter the user's morphs, and return those that others may be allomorphs of."""
        layers = [
            (word, index, *layer)
            for word, pieces in given
            for index, layer in enumerate(
                zip_longest(word.morphs, pieces, word.cognates, word.glosses)
            )
        ]
        self._of_user = {word: [] for word, _ in given}
        by_cognate: dict[int, _Morpheme] = {}
        by_form: dict[Sounds, list[_Morpheme]] = defaultdict(list)
        found = {}
        citations: dict[MorphType, _Morpheme] = {}
        # IDs say most about what belongs together, and glosses more than nothing.
        for word, index, morph, piece, cognate, gloss in sorted(
            layers, key=lambda layer: (not layer[4], not layer[5])
        ):
            gloss = "" if gloss in (None, NO_GLOSS) else gloss
            fitting = (
                other
                for other in by_form[morph.underlying]
                if (gloss and other.gloss == gloss)
                or (other.value == piece.value and not (gloss and other.gloss))
            )
            morpheme = by_cognate.get(cognate) if cognate else next(fitting, None)
            if not morpheme:
                morpheme = self._coin(morph.underlying, piece.value, piece.role)
                by_form[morph.underlying].append(morpheme)
            if cognate:
                morpheme.cognate, by_cognate[cognate] = cognate, morpheme
            morpheme.gloss = morpheme.gloss or gloss
            found[word, index] = morpheme
            if piece.text and piece[:2] not in self._of_type:
                self._of_type[piece[:2]], self._morphs[piece[:2]] = morpheme, morph
            # A morph that is only cut says nothing on whether the free word derives from it.
            if morph.underlying and (cognate or morph.surface != morph.underlying):
                citations.setdefault(
                    (self._alphabet.encode(morph.underlying), piece.value), morpheme
                )
        for (word, _), morpheme in sorted(found.items(), key=lambda item: item[0][1]):
            self._of_user[word].append(morpheme)
        models = [*citations, *(m for m, of in self._of_type.items() if of in citations.values())]
        self._of_type = citations | self._of_type
        return models

    def _coin(self, underlying: Sounds, value: Value | None, role: Role) -> _Morpheme:
        self._morphemes.append(_Morpheme(underlying, value, role))
        return self._morphemes[-1]


def aligned(surface: str, underlying: str, alphabet: Alphabet) -> Morph:
    """A morph with each surface sound over the underlying one that it stands for."""
    sounds, under = alphabet.decode(surface), alphabet.decode(underlying)
    if surface == underlying or not underlying:
        return Morph(tuple([_sound(sound, sound if underlying else "") for sound in sounds]))
    pairs, position = [], 0
    for sound, origin in zip(sounds, alphabet.align(underlying, surface)[1], strict=True):
        if origin < 0:
            pairs.append((sound, ""))
        else:
            pairs += [*(("", lost) for lost in under[position:origin]), (sound, under[origin])]
            position = origin + 1
    pairs += [("", lost) for lost in under[position:]]
    return Morph(tuple([_sound(*pair) for pair in pairs]))


def _labelled(morphs: tuple[Morph, ...], morphemes: Sequence[_Morpheme]) -> Annotation:
    return Annotation(
        morphs, tuple([m.cognate for m in morphemes]), tuple([m.gloss for m in morphemes])
    )


def _name(morpheme: _Morpheme) -> str:
    value = morpheme.value
    if value is None:
        return str(morpheme.role or Role.LINK)
    if isinstance(value, int) and value <= MAX_NUMBER:
        return english_gloss(value)
    return "half" if value == HALF else str(value)


def _unused(name: str, glosses: set[str]) -> str:
    gloss = next(g for n in count(1) if (g := f"{name}{n if n > 1 else ''}") not in glosses)
    glosses.add(gloss)
    return gloss


_sound = lru_cache(maxsize=2**14)(Sound.aligned)
