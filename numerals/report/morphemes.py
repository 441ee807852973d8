"""The morphemes of a language: their labels, colours, allomorphs and uses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from string import ascii_uppercase

from numerals.annotation import GAP, NO_COGNATE, NO_GLOSS, Morph, Sounds
from numerals.annotation.formula import Value
from numerals.report.study import ShownWord

# style.css has these: light colours for 1 to 9, dark ones for higher values, pale ones for none.
_LIGHT, _DARK, _PALE, _TEXTURES = 9, 7, 4, 4


@dataclass(frozen=True)
class Alignment:
    """An underlying form, and each of its allomorphs with the numbers that use it."""

    underlying: list[str]
    allomorphs: list[tuple[list[str], list[int]]]


@dataclass(eq=False)
class Morpheme:
    """`label` is its value, or a capital if it has none; `style` holds its CSS classes."""

    cognate: int
    glosses: Counter[str] = field(default_factory=Counter)
    guesses: Counter[int | None] = field(default_factory=Counter)
    uses: dict[Morph, list[int | None]] = field(default_factory=lambda: defaultdict(list))
    label: str = ""
    style: str = ""

    @property
    def gloss(self) -> str:
        return self.glosses.most_common(1)[0][0]

    def alignments(self) -> Iterator[Alignment]:
        """As annotated. There are several only where an ID has several underlying forms."""
        by_form: dict[Sounds, list[Morph]] = defaultdict(list)
        for morph in sorted(self.uses, key=lambda morph: -len(self.uses[morph])):
            by_form[morph.underlying].append(morph)
        for underlying, morphs in by_form.items():
            slots = [_slots(morph) for morph in morphs]
            columns = sorted({column for sounds in slots for column in sounds})
            yield Alignment(
                [GAP if inserted else underlying[index - 1] for index, inserted in columns],
                [
                    (
                        [sounds.get(column) or GAP for column in columns],
                        sorted({number for number in self.uses[morph] if number is not None}),
                    )
                    for morph, sounds in zip(morphs, slots, strict=True)
                ],
            )


Use = tuple[Morph, Morpheme, str]


def inventory(words: Sequence[ShownWord]) -> tuple[list[Morpheme], list[list[Use]]]:
    """The morphemes by value, and for each word its morphs with their morpheme and gloss."""
    morphemes: dict[object, Morpheme] = {}
    uses: list[list[Use]] = []
    for word in words:
        uses.append([])
        if not (annotation := word.annotation):
            continue
        for index, morph in enumerate(annotation.morphs):
            cognate = annotation.cognates[index] if annotation.cognates else NO_COGNATE
            gloss = annotation.glosses[index] if annotation.glosses else NO_GLOSS
            if (key := cognate or morph.underlying) not in morphemes:
                morphemes[key] = Morpheme(cognate)
            morpheme = morphemes[key]
            morpheme.glosses[gloss] += 1
            morpheme.guesses[word.values[index]] += 1
            morpheme.uses[morph].append(word.numeral.number)
            uses[-1].append((morph, morpheme, gloss))
    return _labelled((m.guesses.most_common(1)[0][0], m) for m in morphemes.values()), uses


def _labelled(pairs: Iterable[tuple[Value | None, Morpheme]]) -> list[Morpheme]:
    """The digits have the same colours in every language."""
    valued = sorted(pairs, key=lambda pair: (pair[0] is None, pair[0]))
    higher = 0
    for value, group in groupby(valued, lambda pair: pair[0]):
        for rank, (_, morpheme) in enumerate(group):
            if value is None:
                texture, colour = divmod(rank, _PALE)
                morpheme.label, style = _letters(rank), f"p{colour}"
            else:
                morpheme.label = f"{value}{_letters(rank).lower() if rank else ''}"
                if value in range(1, _LIGHT + 1):
                    texture, style = rank, f"u{value}"
                else:
                    texture, colour = divmod(higher, _DARK)
                    higher, style = higher + 1, f"d{colour}"
            morpheme.style = f"{style} t{texture % _TEXTURES}" if texture % _TEXTURES else style
    return [morpheme for _, morpheme in valued]


def _letters(rank: int) -> str:
    rest, last = divmod(rank, len(ascii_uppercase))
    return (_letters(rest - 1) if rest else "") + ascii_uppercase[last]


def _slots(morph: Morph) -> dict[tuple[int, int], str]:
    """Surface sounds by their underlying position, and by how many were inserted after it."""
    slots, index, inserted = {}, 0, 0
    for sound in morph.sounds:
        if sound.underlying:
            index, inserted = index + 1, 0
        else:
            inserted += 1
        slots[index, inserted] = sound.surface
    return slots
