"""What the user has fixed: annotated words, as trees, and declared values."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import islice, product, zip_longest
from math import inf

from numerals.annotation import Annotation, Level, Morph
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula import Formula, Term, Value, operations
from numerals.learning.bracketing import COUNTING_BACK, Bracketer, Device
from numerals.learning.copying import Alphabet
from numerals.learning.corrections import Unguided
from numerals.learning.inventory import Inventory
from numerals.learning.trees import Piece, Role, Tree
from numerals.learning.valuation import is_odd
from numerals.learning.values import Declared, interpret

Given = dict[tuple[int, Annotation], Tree]
_Form = tuple[str, Value | None]
_Reading = tuple[Value | None, ...]
_Odds = dict[Value | None, float]

# How many of the model's forms a morph is compared with, and how many readings of a word are tried.
_MOST_FORMS, _BEAM = 200, 100
# Log odds: that a morph like no form has no value or is a ten, and against what is unusual.
_UNLIKE: _Odds = {None: 0, 10: -1}
_ODD_VALUE, _ODD_SUM = -4, -2


def users_trees(
    entries: Sequence[Entry], alphabet: Alphabet, declared: Declared | None, unguided: Unguided
) -> Given:
    """The arithmetic of the annotated words. What the other words suggest helps to find it."""
    stated = {(entry.number, entry.known): entry.formula for entry in entries if entry.known}
    keys = sorted(stated, key=lambda key: (key[0], key[1].tokens, key[1].cognates, key[1].glosses))
    if not keys:
        return {}
    votes: Counter[tuple[Hashable, Value | None]] = Counter()
    for (number, known), values, formula in _readings(keys, unguided, alphabet):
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


def _implies(known: Annotation, values: _Reading, formula: Formula) -> bool:
    """A few words cannot show that a number is implied, so only a gloss can refute it."""
    inventory = Inventory([known])
    glossed = tuple(map(inventory.glossed.get, inventory.words[0], values))
    return glossed == values and not all(term.spoken for term in formula.terms())


def _readings(
    words: Sequence[tuple[int, Annotation]], unguided: Unguided, alphabet: Alphabet
) -> Iterator[tuple[tuple[int, Annotation], _Reading, Formula]]:
    """Each word with the values of the model's forms that its morphs resemble, and their sum."""
    found: dict[_Form, None] = {}
    implied = set()
    for (number, text), model in unguided.items():
        found |= dict.fromkeys(piece[:2] for piece in model.pieces)
        if number <= 20 or number % 10 == 0:
            found[text, number] = None
            for step in operations(model.formula):
                implied |= {(step.operator, side.value) for side in step.operands if not side.parts}
    forms = list(islice(found, _MOST_FORMS))
    bracketer = Bracketer(COUNTING_BACK | {device for device in Device if device.value in implied})
    odds: dict[Morph, _Odds] = {}
    for number, known in words:
        if not (tree := unguided.get((number, alphabet.encode(known.sounds(Level.SURFACE))))):
            continue
        if [p.text for p in tree.pieces] == [alphabet.encode(m.surface) for m in known.morphs]:
            yield (number, known), tuple([piece.value for piece in tree.pieces]), tree.formula
        else:
            odds |= {m: _odds(m, forms, alphabet) for m in known.morphs if m not in odds}
            own = [odds[morph] for morph in known.morphs]
            yield (number, known), *_likeliest(own, tree.formula, bracketer)


def _odds(morph: Morph, forms: Sequence[_Form], alphabet: Alphabet) -> _Odds:
    """For each value, the log odds that the morph is one of its forms."""
    texts = [alphabet.encode(sounds) for sounds in {morph.surface, morph.underlying} if sounds]
    found = alphabet.log_odds([(form, text) for (form, _), text in product(forms, texts)])
    odds = dict(_UNLIKE)
    for ((_, value), _), own in zip(product(forms, texts), found, strict=True):
        odds[value] = max(own, odds.get(value, own))
    return {value: own + _ODD_VALUE * is_odd(value) for value, own in odds.items()}


def _likeliest(
    odds: Sequence[_Odds], drafted: Formula, bracketer: Bracketer
) -> tuple[_Reading, Formula]:
    """A value for each morph, such that the word adds up if it can."""
    number = drafted.value
    readings: dict[_Reading, float] = {(): 0}
    for own in odds:
        fitting = [value for value in own if (value or 0) <= 2 * number]
        longer = {(*r, v): readings[r] + own[v] for r, v in product(readings, fitting)}
        readings = {r: longer[r] for r in nlargest(_BEAM, longer, key=longer.__getitem__)}

    best: tuple[float, _Reading, Formula] = (-inf, next(iter(readings)), Term(number))
    for values, alike in readings.items():
        terms = tuple(filter(None, values))
        if alike > best[0] and terms == drafted.parts:
            best = alike, values, drafted
        elif alike > best[0] and (found := bracketer.best(terms, number)):
            score = alike + _ODD_SUM * found.cost
            best = (score, values, found.formula) if score > best[0] else best
    return best[1:]
