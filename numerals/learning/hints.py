"""What the morphs of a corrected word are worth, to judge by the forms in the model's words."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import islice, product
from math import inf

from numerals.annotation import Annotation, Level, Morph
from numerals.annotation.formula import Formula, Term, Value, operations
from numerals.learning.bracketing import COUNTING_BACK, FEW_TERMS, Bracketer, Device
from numerals.learning.copying import Alphabet
from numerals.learning.corrections import Unguided
from numerals.learning.valuation import is_odd

_Form = tuple[str, Value | None]
Reading = tuple[Value | None, ...]
_Odds = dict[Value | None, float]

# How many of the model's forms a morph is compared with, and how many readings of a word are tried.
_MOST_FORMS, _BEAM = 200, 100
# Log odds: that a morph like no form has no value or is a ten, and against what is unusual.
_UNLIKE: _Odds = {None: 0, 10: -1}
_ODD_VALUE, _ODD_SUM = -4, -2


def likely_readings(
    words: Sequence[tuple[int, Annotation]], unguided: Unguided, alphabet: Alphabet
) -> Iterator[tuple[tuple[int, Annotation], Reading, Formula]]:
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
) -> tuple[Reading, Formula]:
    """A value for each morph, such that the word adds up if it can."""
    number = drafted.value
    readings: dict[Reading, float] = {(): 0}
    for own in odds:
        fitting = [value for value in own if (value or 0) <= 2 * number]
        longer = {(*r, v): readings[r] + own[v] for r, v in product(readings, fitting)}
        readings = {r: longer[r] for r in nlargest(_BEAM, longer, key=longer.__getitem__)}

    best: tuple[float, Reading, Formula] = (-inf, next(iter(readings)), Term(number))
    for values, alike in readings.items():
        terms = tuple(filter(None, values))
        if alike <= best[0]:
            break
        if terms == drafted.parts:
            best = alike, values, drafted
        # A long word is slow to parse, and could be read as almost any number.
        elif len(terms) <= 2 * FEW_TERMS and (found := bracketer.best(terms, number)):
            score = alike + _ODD_SUM * found.cost
            best = (score, values, found.formula) if score > best[0] else best
    return best[1:]
