"""The parses of a list while they are revised."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable

from numerals.annotation import Sounds
from numerals.learning.constructions import Construction, Kind, range_of
from numerals.learning.parsing import Parser
from numerals.learning.words import Key, Parse

# The chance given to a parse that a revision made, against the word's own evidence.
REVISED = 0.5


class Revision:
    """Changes leave alone the words that the user annotated."""

    def __init__(self, parser: Parser, further: Iterable[Parse]) -> None:
        self.parses: dict[Key, Parse] = {p.word.key: p for p in (*parser.parses, *further)}
        self.rivals = parser.rivals
        self.alphabet = parser.alphabet
        self._forms = parser.forms

    def among(self, numbers: Container[int]) -> list[Parse]:
        return [parse for (number, _), parse in self.parses.items() if number in numbers]

    def series(self) -> list[list[Parse]]:
        """The compounds, grouped by their range and template."""
        groups: dict[Hashable, list[Parse]] = defaultdict(list)
        for (number, _), parse in self.parses.items():
            if parse.kind != Kind.ATOM:
                groups[range_of(number)[0], parse.construction.template].append(parse)
        return list(groups.values())

    def is_word(self, number: int, sounds: Sounds) -> bool:
        return sounds in self._forms.get(number, ())

    def resemblance(self, number: int, sounds: Sounds) -> float:
        """The odds that the sounds copy a word for the number."""
        return self.alphabet.resemblance(self._forms.get(number, ()), sounds)

    def put(self, parse: Parse) -> None:
        if not parse.word.known:
            self.parses[parse.word.key] = parse

    def move_cuts(self, parse: Parse, *cuts: int) -> None:
        """Cut elsewhere, unless that gives up a cut at a space or hyphen."""
        if cuts != parse.cuts and parse.word.breaks.intersection(parse.cuts).issubset(cuts):
            self.put(Parse(parse.word, parse.construction, cuts, REVISED))

    def split(self, parse: Parse, construction: Construction, cut: int) -> None:
        self.put(Parse(parse.word, construction, (0, cut, cut, len(parse.word.sounds)), REVISED))

    def keep_whole(self, parse: Parse) -> None:
        self.split(parse, Construction(Kind.ATOM, parse.word.number), len(parse.word.sounds))


def built(parses: Iterable[Parse], kind: Kind, base: int = 0) -> list[Parse]:
    return [p for p in parses if p.construction.kind == kind and p.construction.base == base]


def cut_beside(sounds: Sounds, edge: Sounds, first: bool) -> int:
    """The cut after `edge` at the start of a word, or before it at the end; 0 if it is absent."""
    cut = len(edge) if first else len(sounds) - len(edge)
    found = sounds[:cut] if first else sounds[cut:]
    return cut if found == edge and 0 < cut < len(sounds) else 0
