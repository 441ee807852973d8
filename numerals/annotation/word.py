"""An annotated word: its morphs, with a cognate ID and a gloss for each."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from numerals.annotation.tokens import Level, Morph, Sounds, format_tokens, parse_tokens
from numerals.text import nfc

NO_COGNATE = 0
NO_GLOSS = "?"


@dataclass(frozen=True, slots=True)
class Annotation:
    """`cognates` and `glosses` hold one item a morph, or none where that layer is missing."""

    morphs: tuple[Morph, ...]
    cognates: tuple[int, ...] = ()
    glosses: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, layer in (("cognate IDs", self.cognates), ("glosses", self.glosses)):
            if layer and len(layer) != len(self.morphs):
                raise ValueError(f"{len(self.morphs)} morphemes but {len(layer)} {name}")

    @classmethod
    def parse(cls, tokens: str, cognates: str = "", glosses: str = "") -> "Annotation":
        return cls(parse_tokens(tokens), parse_cognates(cognates), parse_glosses(glosses))

    @property
    def tokens(self) -> str:
        return format_tokens(self.morphs)

    def pieces(self, level: Level) -> tuple[Sounds, ...]:
        """The sounds of each morph on one level; a silent morph is an empty piece."""
        return tuple([morph.at(level) for morph in self.morphs])

    def sounds(self, level: Level) -> Sounds:
        return tuple(chain.from_iterable(self.pieces(level)))

    def labelled_morphs(self) -> Iterator[tuple[Morph, int, str]]:
        """Each morph with its ID and gloss, which are unassigned where that layer is missing."""
        cognates = self.cognates or (NO_COGNATE,) * len(self.morphs)
        glosses = self.glosses or (NO_GLOSS,) * len(self.morphs)
        return zip(self.morphs, cognates, glosses, strict=True)


def parse_cognates(text: str) -> tuple[int, ...]:
    items = text.split()
    for item in items:
        if not (item.isascii() and item.isdigit() and len(item) < 19):
            raise ValueError(
                f"'{item}' is no cognate ID; write whole numbers between spaces, 0 for unassigned"
            )
    return tuple(map(int, items))


def parse_glosses(text: str) -> tuple[str, ...]:
    return tuple(nfc(text).split())
