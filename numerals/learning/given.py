"""What the user has fixed: annotated words, as trees, and declared values."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import zip_longest

from numerals.annotation import Annotation, Level, Morph
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula import Formula, Value
from numerals.learning.copying import Alphabet
from numerals.learning.corrections import Unguided
from numerals.learning.hints import Reading, likely_readings
from numerals.learning.inventory import Inventory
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
    votes: Counter[tuple[Hashable, Value | None]] = Counter()
    for (number, known), values, formula in likely_readings(keys, unguided, alphabet):
        labels = zip_longest(known.cognates, known.glosses, known.pieces(Level.UNDERLYING))
        for names, value in zip(labels, values, strict=True):
            votes.update((name, value) for name in names if name)
        if not (declared or stated[number, known]) and _implies(known, values, formula):
            stated[number, known] = formula
    hints = dict(hint for hint, _ in votes.most_common()[::-1])
    found = interpret([(*key, stated[key]) for key in keys], declared, hints)

    def piece(morph: Morph, morpheme: Hashable, value: Value | None) -> Piece:
        role = Role.NUMBER if value is not None else found.roles.get(morpheme, Role.AFFIX)
        return Piece(alphabet.encode(morph.surface), value, role)

    sums = zip(keys, found.phrases, found.sums, strict=True)
    return {
        key: Tree(tuple(map(piece, key[1].morphs, phrase.morphemes, values)), formula)
        for key, phrase, (formula, values, _) in sums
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


def _implies(known: Annotation, values: Reading, formula: Formula) -> bool:
    """A few words cannot show that a number is implied, so only a gloss can refute it."""
    inventory = Inventory([known])
    glossed = tuple(map(inventory.glossed.get, inventory.words[0], values))
    return glossed == values and not all(term.spoken for term in formula.terms())
