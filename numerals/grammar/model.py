"""One analysis of a language's words, from parses to annotations."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise

from numerals.annotation import NO_GLOSS, Annotation, Level, Sounds
from numerals.grammar.entry import Analysis, Entry
from numerals.grammar.morphemes import Lexicon
from numerals.grammar.parsing import Parser, Word
from numerals.grammar.sounds import Alphabet
from numerals.grammar.trees import Expander, Piece, Tree


class Grammar:
    """What the model inferred from one list. `analyses` has one item for each entry, in order."""

    def __init__(self, entries: Sequence[Entry], numbers: bool, allomorphy: bool) -> None:
        self.entries = tuple(entries)
        self._options = numbers, allomorphy
        for entry in entries:
            entry.check()
        self.analyses: tuple[Analysis, ...] = ()
        if not entries:
            return
        merged: dict[tuple[int, Sounds], Word] = {}
        for entry in entries:
            key = entry.number, entry.sounds
            old = merged.get(key, Word(*key))
            cuts = old.cuts
            if entry.known:
                cuts = (cuts or frozenset()) | _cuts(entry.known)
            breaks = old.breaks | {b for b in entry.breaks if 0 < b < len(entry.sounds)}
            merged[key] = Word(*key, breaks, cuts)
        words = [merged[key] for key in sorted(merged)]
        known = sorted(
            {
                (e.number, e.sounds, e.known.tokens, e.known.cognates, e.known.glosses): e
                for e in entries
                if e.known
            }.items()
        )
        extra = [s for _, e in known for s in e.known.sounds(Level.UNDERLYING)]
        alphabet = Alphabet([word.sounds for word in words], extra)
        self._parser = Parser(words, alphabet)
        expander = Expander(self._parser)
        trees = {key: expander.tree(*key) for key in sorted(merged)}
        lexicon = Lexicon(alphabet, [e.known for _, e in known], allomorphy)
        given = {}
        for _, entry in known:
            values = _values(entry.known, trees[entry.number, entry.sounds])
            given[entry] = Analysis(
                entry.known, values, trees[entry.number, entry.sounds].formula, 1.0
            )
            for morph, value, cognate, gloss in zip(
                entry.known.morphs,
                values,
                entry.known.cognates,
                entry.known.glosses or [NO_GLOSS] * len(values),
                strict=False,
            ):
                if morph.surface:
                    lexicon.adopt(Piece(morph.surface, value), morph, cognate, gloss)
        counts = Counter(piece for tree in trees.values() for piece in tree.pieces)
        for piece in sorted(
            counts,
            key=lambda p: (
                p.value is None,
                p.value or 0,
                (p.value, p.sounds) not in trees,
                -counts[p],
                p.sounds,
            ),
        ):
            lexicon.look_up(piece)
        analyses = {
            key: Analysis(
                lexicon.annotate(tree.pieces),
                tuple([p.value for p in tree.pieces]),
                tree.formula,
                tree.chance,
            )
            for key, tree in trees.items()
        }
        self.analyses = tuple(
            given[e] if e.known else analyses[e.number, e.sounds] for e in entries
        )

    def parse(self, sounds: Sounds, number: int, breaks: frozenset[int] = frozenset()) -> Analysis:
        """Analyse a word that was not in the list."""
        return Grammar([*self.entries, Entry(sounds, number, breaks)], *self._options).analyses[-1]


def _cuts(annotation: Annotation) -> frozenset[int]:
    ends = list(accumulate(len(morph.surface) for morph in annotation.morphs))
    return frozenset(ends) - {0, ends[-1]}


def _values(annotation: Annotation, tree: Tree) -> tuple[int | None, ...]:
    spans = list(pairwise(accumulate((len(m.surface) for m in annotation.morphs), initial=0)))
    values: list[int | None] = [None] * len(spans)
    for piece, (start, end) in zip(
        tree.pieces, pairwise(accumulate((len(p.sounds) for p in tree.pieces), initial=0))
    ):
        if piece.value is not None:
            index = max(
                range(len(spans)), key=lambda i: min(end, spans[i][1]) - max(start, spans[i][0])
            )
            values[index] = piece.value
    return tuple(values)


def analyse(entries: Sequence[Entry], *, numbers: bool = True, allomorphy: bool = True) -> Grammar:
    """Analyse the words of one language together."""
    return Grammar(entries, numbers, allomorphy)
