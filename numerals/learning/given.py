"""What the user has fixed: annotated words, as trees, and declared values."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import islice, product, zip_longest

from numerals.annotation import Annotation, Level, Morph
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula import Formula, Value
from numerals.learning.bracketing import COUNTING_BACK, cost
from numerals.learning.copying import Alphabet
from numerals.learning.corrections import Unguided
from numerals.learning.inventory import Inventory
from numerals.learning.trees import Piece, Role, Tree
from numerals.learning.values import Declared, interpret

Given = dict[tuple[int, Annotation], Tree]
_Form = tuple[str, Value | None]
_Reading = tuple[Value | None, ...]
_Odds = dict[Value | None, float]

# How many of the model's forms a morph is compared with, and how many readings of a word are tried.
_MOST_FORMS, _BEAM = 200, 100
# Log odds: that a morph which is like no form has no value or is a ten, and of each kind of sum.
_UNLIKE: _Odds = {None: 0, 10: -1}
_AS_DRAFTED, _ODD_SUM, _NO_SUM = 3, -2, -100


def users_trees(
    entries: Sequence[Entry], alphabet: Alphabet, declared: Declared | None, unguided: Unguided
) -> Given:
    """The arithmetic of the annotated words. What the other words suggest helps to find it."""
    stated = {(entry.number, entry.known): entry.formula for entry in entries if entry.known}
    keys = sorted(stated, key=lambda key: (key[0], key[1].tokens, key[1].cognates, key[1].glosses))
    if not keys:
        return {}
    votes: Counter[tuple[Hashable, Value | None]] = Counter()
    for (number, known), drafted, values in _readings(keys, unguided, alphabet):
        labels = zip_longest(known.cognates, known.glosses, known.pieces(Level.UNDERLYING))
        for names, value in zip(labels, values, strict=True):
            votes.update((name, value) for name in names if name)
        if not (declared or stated[number, known]) and _implies_as_drafted(known, values, drafted):
            stated[number, known] = drafted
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


def _implies_as_drafted(known: Annotation, values: _Reading, drafted: Formula) -> bool:
    """A few words cannot show that a number is implied, so there the model's formula stands."""
    inventory = Inventory([known])
    glossed = tuple(map(inventory.glossed.get, inventory.words[0], values))
    implies = not all(term.spoken for term in drafted.terms())
    return implies and glossed == values and tuple(filter(None, values)) == drafted.parts


def _readings(
    words: Sequence[tuple[int, Annotation]], unguided: Unguided, alphabet: Alphabet
) -> Iterator[tuple[tuple[int, Annotation], Formula, _Reading]]:
    """Each word with the model's formula, and the values of the forms that its morphs resemble."""
    found: dict[_Form, None] = {}
    for (number, text), model in unguided.items():
        found |= dict.fromkeys(piece[:2] for piece in model.pieces)
        if number <= 20 or number % 10 == 0:
            found[text, number] = None
    forms = list(islice(found, _MOST_FORMS))
    odds: dict[Morph, _Odds] = {}
    for number, known in words:
        if not (tree := unguided.get((number, alphabet.encode(known.sounds(Level.SURFACE))))):
            continue
        values = tuple([piece.value for piece in tree.pieces])
        if [p.text for p in tree.pieces] != [alphabet.encode(m.surface) for m in known.morphs]:
            odds |= {m: _odds(m, forms, alphabet) for m in known.morphs if m not in odds}
            values = _likeliest([odds[morph] for morph in known.morphs], number, tree.formula)
        yield (number, known), tree.formula, values


def _odds(morph: Morph, forms: Sequence[_Form], alphabet: Alphabet) -> _Odds:
    """For each value, the log odds that the morph is one of its forms."""
    texts = [alphabet.encode(sounds) for sounds in {morph.surface, morph.underlying} if sounds]
    found = alphabet.log_odds([(form, text) for (form, _), text in product(forms, texts)])
    odds = dict(_UNLIKE)
    for ((_, value), _), own in zip(product(forms, texts), found, strict=True):
        odds[value] = max(own, odds.get(value, own))
    return odds


def _likeliest(odds: Sequence[_Odds], number: int, drafted: Formula) -> _Reading:
    """A value for each morph, such that the word adds up if it can."""
    readings: dict[_Reading, float] = {(): 0}
    for own in odds:
        fitting = [value for value in own if (value or 0) <= 2 * number]
        longer = {(*r, v): readings[r] + own[v] for r, v in product(readings, fitting)}
        readings = {r: longer[r] for r in nlargest(_BEAM, longer, key=longer.__getitem__)}

    def log_odds(values: _Reading) -> float:
        terms = tuple(filter(None, values))
        if terms == drafted.parts:
            return readings[values] + _AS_DRAFTED
        price = cost(terms, number, COUNTING_BACK)
        return readings[values] + (_NO_SUM if price is None else _ODD_SUM * price)

    return max(readings, key=log_odds)
