"""What the user has fixed: annotated words, as trees, and declared values."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, islice, pairwise, zip_longest

from numerals.annotation import Annotation, Level, Morph
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula import Formula, Value
from numerals.learning.allomorphy import aligned
from numerals.learning.copying import Alphabet
from numerals.learning.corrections import Unguided
from numerals.learning.trees import Piece, Role, Tree
from numerals.learning.values import Declared, interpret

Given = dict[tuple[int, Annotation], Tree]

# The log odds from which a morph is taken for a form of another, and how many are tried.
_ALIKE, _MOST_FORMS = 0.5, 200


def users_trees(
    entries: Sequence[Entry], alphabet: Alphabet, declared: Declared | None, unguided: Unguided
) -> Given:
    """The arithmetic of the annotated words. What the other words suggest helps to find it."""
    stated = {(entry.number, entry.known): entry.formula for entry in entries if entry.known}
    keys = sorted(stated, key=lambda key: (key[0], key[1].tokens, key[1].cognates, key[1].glosses))
    if not keys:
        return {}
    forms = {piece.text: piece.value for tree in unguided.values() for piece in tree.pieces}
    forms = dict(islice(forms.items(), _MOST_FORMS))
    hints: Counter[tuple[Hashable, Value | None]] = Counter()
    for number, known in keys:
        if not (tree := unguided.get((number, alphabet.encode(known.sounds(Level.SURFACE))))):
            continue
        labels = zip_longest(known.cognates, known.glosses, known.pieces(Level.UNDERLYING))
        for names, value in zip(labels, _hints(known, tree, forms, alphabet), strict=True):
            hints.update((name, value) for name in names if name)
    words = [*((*key, stated[key]) for key in keys), *_witnesses(unguided, keys, alphabet)]
    found = interpret(words, declared, dict(hint for hint, _ in hints.most_common()[::-1]))

    def piece(morph: Morph, morpheme: Hashable, value: Value | None) -> Piece:
        role = "" if value is not None else found.roles.get(morpheme, "affix")
        return Piece(alphabet.encode(morph.surface), value, Role(role.upper()))

    sums = zip(keys, found.morphemes, found.sums, strict=False)
    return {
        key: Tree(tuple(map(piece, key[1].morphs, morphemes, values)), formula)
        for key, morphemes, (formula, values, _) in sums
    }


def with_declared(
    entries: Sequence[Entry], analyses: Sequence[Analysis], declared: Declared
) -> list[Analysis]:
    """The model's words too follow the declared value of a morpheme that they have."""

    def contradicts(entry: Entry, analysis: Analysis) -> bool:
        word = analysis.annotation
        return not entry.known and any(
            declared.get(cognate, declared.get(gloss, value)) != value
            for cognate, gloss, value in zip(
                word.cognates, word.glosses, analysis.values, strict=True
            )
        )

    if not declared or not any(wrong := list(map(contradicts, entries, analyses))):
        return list(analyses)
    words = [
        (entry.number, analysis.annotation, entry.formula if renew else analysis.formula)
        for entry, analysis, renew in zip(entries, analyses, wrong, strict=True)
    ]
    return [
        replace(analysis, formula=found.formula, values=found.values) if renew else analysis
        for analysis, found, renew in zip(
            analyses, interpret(words, declared).sums, wrong, strict=True
        )
    ]


def _witnesses(
    unguided: Unguided, known: Collection[tuple[int, Annotation]], alphabet: Alphabet
) -> Iterator[tuple[int, Annotation, Formula]]:
    """The model's words that imply a number with the user's morphs: one word shows no series."""
    numbers = {number for number, _ in known}
    morphs = {alphabet.encode(morph.surface) for _, word in known for morph in word.morphs}
    for (number, _), tree in unguided.items():
        implies = number < 100 and not all(term.spoken for term in tree.formula.terms())
        if implies and number not in numbers and any(p.text in morphs for p in tree.pieces):
            pieces = tuple(aligned(piece.text, piece.text, alphabet) for piece in tree.pieces)
            yield number, Annotation(pieces), tree.formula


def _hints(
    known: Annotation, tree: Tree, forms: Mapping[str, Value | None], alphabet: Alphabet
) -> Iterator[Value | None]:
    """For each morph of the user, the value of what the model has in much the same place.

    Where it has nothing there, the value of a form elsewhere that the morph resembles.
    """
    edges = tree.edges
    parts: list[tuple[int, int, Value | None]] = [
        *((edges[a], edges[b + 1], part.value) for part, a, b in tree.constituents()),
        *((edges[i], edges[i + 1], None) for i, p in enumerate(tree.pieces) if p.value is None),
    ]
    spans = list(pairwise([0, *accumulate(len(morph.surface) for morph in known.morphs)]))
    overlaps = [
        max(
            ((min(end, b) - max(start, a)) / (max(end, b) - min(start, a)), index)
            for index, (a, b, _) in enumerate(parts)
        )
        for start, end in spans
    ]
    others = [form for form in forms if all(form != piece.text for piece in tree.pieces)]
    for place, ((overlap, index), (start, end)) in enumerate(zip(overlaps, spans, strict=True)):
        best = overlaps.index(max(other for other in overlaps if other[1] == index))
        hint = parts[index][2] if place == best else None
        if 0 < overlap <= 0.5 and others:
            odds = alphabet.log_odds([(form, tree.text[start:end]) for form in others])
            hint = forms[others[odds.index(max(odds))]] if max(odds) > _ALIKE else hint
        yield hint
