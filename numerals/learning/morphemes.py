"""Grouping morphs into morphemes, each with one ID, one gloss and one underlying form."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence, Set
from dataclasses import dataclass
from itertools import count, product, zip_longest

from numerals.annotation import NO_COGNATE, NO_GLOSS, Annotation, Morph, Sounds
from numerals.annotation.analysis import Entry
from numerals.annotation.formula import HALF, Value
from numerals.annotation.numbers import english_gloss
from numerals.learning.affixes import MorphType
from numerals.learning.allomorphy import Allomorphy, aligned
from numerals.learning.copying import Alphabet
from numerals.learning.network import Priors
from numerals.learning.trees import Piece, Role, Tree, Word
from numerals.limits import MAX_NUMBER


@dataclass(eq=False)
class _Morpheme:
    underlying: Sounds
    value: Value | None
    role: Role
    cognate: int = NO_COGNATE
    gloss: str = ""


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

    def gloss(self, entries: Sequence[Entry], trees: Sequence[Tree]) -> None:
        """The user's glosses come first, then those beside uncut words, then English names."""
        votes: Counter[tuple[_Morpheme, str]] = Counter()
        free = set()
        for entry, tree in zip(entries, trees, strict=True):
            morphemes = [self._of_type[piece[:2]] for piece in tree.pieces]
            if len(entry.glosses) == len(morphemes) and not entry.known:
                votes.update(zip(morphemes, entry.glosses, strict=True))
            free |= {m for m in morphemes if m.value == entry.number and not entry.predicted}
        taken = {morpheme.gloss for morpheme in self._morphemes}
        proposed = sorted(votes, key=lambda vote: (-votes[vote], vote[1]))
        proposed += [(m, _name(m)) for m in sorted(self._morphemes, key=lambda m: m not in free)]
        for morpheme, gloss in proposed:
            if not morpheme.gloss and gloss != NO_GLOSS:
                morpheme.gloss = unused_gloss(gloss, taken)
                taken.add(morpheme.gloss)

    def number(self, drafted: Iterable[Annotation], reserved: Set[int]) -> None:
        """A morpheme has the user's ID, else that of the last draft, else a new one."""
        # By letters, since the user may have joined two sounds.
        earlier: dict[str, set[tuple[int, str]]] = defaultdict(set)
        for word in drafted:
            layers = zip(word.morphs, word.cognates, word.glosses, strict=False)
            for morph, cognate, gloss in layers:
                earlier["".join(morph.underlying)].add((cognate, gloss))
        taken = {NO_COGNATE, *(morpheme.cognate for morpheme in self._morphemes)}
        morphemes = sorted(self._morphemes, key=lambda m: (m.value is None, m.value or 0))
        for any_gloss, morpheme in product((False, True), morphemes):
            for cognate, gloss in sorted(earlier["".join(morpheme.underlying)]):
                if (any_gloss or gloss == morpheme.gloss) and cognate not in taken:
                    morpheme.cognate = morpheme.cognate or cognate
                    taken.add(morpheme.cognate)
        taken |= reserved | {cognate for labels in earlier.values() for cognate, _ in labels}
        fresh = (cognate for cognate in count(1) if cognate not in taken)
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
            if morph.underlying:
                citations.setdefault(
                    (self._alphabet.encode(morph.underlying), piece.value), morpheme
                )
        for (word, _), morpheme in sorted(found.items(), key=lambda item: item[0][1]):
            self._of_user[word].append(morpheme)
        models = [*citations, *self._of_type]
        self._of_type = citations | self._of_type
        return models

    def _coin(self, underlying: Sounds, value: Value | None, role: Role) -> _Morpheme:
        self._morphemes.append(_Morpheme(underlying, value, role))
        return self._morphemes[-1]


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


def unused_gloss(gloss: str, taken: Container[str]) -> str:
    return next(name for n in count(1) if (name := f"{gloss}{n if n > 1 else ''}") not in taken)
