"""The words that the user annotated, as trees."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, zip_longest

from numerals.annotation import Annotation, Level
from numerals.annotation.analysis import Entry
from numerals.annotation.formula import Value
from numerals.learning.copying import Alphabet
from numerals.learning.corrections import Unguided
from numerals.learning.trees import Piece, Role, Tree
from numerals.learning.values import Declared, interpret

Given = dict[tuple[int, Annotation], Tree]


def users_trees(
    entries: Sequence[Entry], alphabet: Alphabet, declared: Declared | None, unguided: Unguided
) -> Given:
    """The arithmetic of the annotated words. What the other words suggest helps to find it."""
    stated = {(entry.number, entry.known): entry.formula for entry in entries if entry.known}
    keys = sorted(stated, key=lambda key: (key[0], key[1].tokens, key[1].cognates, key[1].glosses))
    if not keys:
        return {}
    hints: Counter[tuple[Hashable, Value | None]] = Counter()
    for number, known in keys if unguided else ():
        hints.update(_hints(known, unguided[number, alphabet.encode(known.sounds(Level.SURFACE))]))
    found = interpret(
        [(*key, stated[key]) for key in keys],
        declared,
        dict(h for h, _ in hints.most_common()[::-1]),
    )
    given = {}
    for key, morphemes, (formula, values, _) in zip(keys, found.morphemes, found.sums, strict=True):
        pieces = (
            Piece(
                alphabet.encode(morph.surface),
                value,
                Role.NUMBER
                if value is not None
                else Role(found.roles.get(morpheme, "affix").upper()),
            )
            for morph, morpheme, value in zip(key[1].morphs, morphemes, values, strict=True)
        )
        given[key] = Tree(tuple(pieces), formula)
    return given


def _hints(known: Annotation, tree: Tree) -> Iterator[tuple[Hashable, Value | None]]:
    """For each morph of the user, the value of what the model has in much the same place."""
    edges = tree.edges
    parts: list[tuple[int, int, Value | None]] = [
        *((edges[a], edges[b + 1], part.value) for part, a, b in tree.constituents()),
        *((edges[i], edges[i + 1], None) for i, p in enumerate(tree.pieces) if p.value is None),
    ]
    ends = list(accumulate(len(morph.surface) for morph in known.morphs))
    overlaps = [
        max(
            ((min(end, b) - max(start, a)) / (max(end, b) - min(start, a)), index)
            for index, (a, b, _) in enumerate(parts)
        )
        for start, end in zip([0, *ends], ends, strict=False)
    ]
    labels = zip_longest(known.cognates, known.glosses, known.pieces(Level.UNDERLYING))
    for place, ((overlap, index), names) in enumerate(zip(overlaps, labels, strict=True)):
        best = overlaps.index(max(other for other in overlaps if other[1] == index))
        if overlap > 0:
            yield from (
                (name, parts[index][2] if place == best else None) for name in names if name
            )
