"""The morphemes of a language: their labels, colours, allomorphs and uses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

from numerals.annotation import NO_COGNATE, Morph, Sounds
from numerals.annotation.formula import Value
from numerals.grammar import Grammar
from numerals.phonology.allomorphs import align_allomorphs
from numerals.report.study import ShownWord

# style.css has these: light colours for 1 to 9, dark ones for higher values, pale ones for none.
_LIGHT, _DARK, _PALE, _TEXTURES = 9, 7, 4, 4


@dataclass(eq=False)
class Card:
    """`label` is the morpheme's value, or a capital if it has none; `style` has its CSS classes.

    It is `inferred` unless a word that the user annotated has it.
    """

    cognate: int
    underlying: Sounds
    value: Value | None
    inferred: bool = True
    glosses: dict[str, None] = field(default_factory=dict)
    uses: dict[Morph, list[int | None]] = field(default_factory=lambda: defaultdict(list))
    label: str = ""
    style: str = ""

    def alignments(self) -> Iterator[tuple[Sounds, list[tuple[Sounds, list[int]]]]]:
        """An underlying form, and aligned to it each allomorph with the numbers that use it.

        There are several only where an ID has several underlying forms.
        """
        by_form: dict[Sounds, list[Morph]] = defaultdict(list)
        for morph in sorted(self.uses, key=lambda morph: -len(self.uses[morph])):
            by_form[morph.underlying].append(morph)
        for form, morphs in by_form.items():
            underlying, *allomorphs = align_allomorphs([Morph.plain(form), *morphs])
            numbers = [sorted({n for n in self.uses[morph] if n is not None}) for morph in morphs]
            yield underlying, list(zip(allomorphs, numbers, strict=True))


class Use(NamedTuple):
    morph: Morph
    card: Card
    gloss: str


class Line(NamedTuple):
    word: ShownWord
    uses: list[Use]


def inventory(grammar: Grammar, words: Iterable[ShownWord]) -> tuple[list[Card], list[Line]]:
    """The grammar's morphemes by value, and each word's morphs. Predicted words are no uses."""
    values = {m.cognate: m.value for m in grammar.morphemes if m.cognate != NO_COGNATE}
    cards: dict[object, Card] = {}
    lines = [Line(word, []) for word in words]
    for word, uses in lines:
        if not (annotation := word.annotation):
            continue
        for morph, cognate, gloss in annotation.labelled_morphs():
            if (key := cognate or morph.underlying) not in cards:
                cards[key] = Card(cognate, morph.underlying, values.get(cognate))
            card = cards[key]
            card.glosses[gloss] = None
            if not word.predicted:
                card.uses[morph].append(word.number)
                card.inferred &= word.inferred
            uses.append(Use(morph, card, gloss))
    return _labelled(cards.values()), lines


def _labelled(cards: Iterable[Card]) -> list[Card]:
    """The digits have the same colours in every language."""
    ordered = sorted(cards, key=lambda card: (card.value is None, card.value))
    higher = 0
    for value, group in groupby(ordered, lambda card: card.value):
        for rank, card in enumerate(group):
            if value is None:
                texture, colour = divmod(rank, _PALE)
                card.label, style = _letters(rank), f"p{colour}"
            else:
                card.label = f"{value}{_letters(rank).lower() if rank else ''}"
                if value in range(1, _LIGHT + 1):
                    texture, style = rank, f"u{value}"
                else:
                    texture, colour = divmod(higher, _DARK)
                    higher, style = higher + 1, f"d{colour}"
            card.style = f"{style} t{texture % _TEXTURES}" if texture % _TEXTURES else style
    return ordered


def _letters(rank: int) -> str:
    rest, last = divmod(rank, len(ascii_uppercase))
    return (_letters(rest - 1) if rest else "") + ascii_uppercase[last]
