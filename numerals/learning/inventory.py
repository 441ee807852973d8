"""The morphemes of annotated words, and what their labels say before any arithmetic is done."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from numerals.annotation import NO_GLOSS, Annotation, Sounds
from numerals.annotation.formula import HALF, Value
from numerals.annotation.numbers import glossed_number
from numerals.learning.trees import Role
from numerals.phonology.sequences import likeness

# What tells a morpheme from the others: its cognate ID, else its gloss, else its underlying form.
Key: TypeAlias = Hashable
# None is the value of a linker or an affix.
Values: TypeAlias = Mapping[Key, Value | None]

_ALIKE, _WORDS_COMPARED = 0.7, 40


class Phrase(NamedTuple):
    """A word as its morphemes. `stated` are the parts of the formula that it came with."""

    number: int
    morphemes: tuple[Key, ...]
    stated: tuple[Value, ...] = ()

    def terms(self, values: Values) -> tuple[Value, ...]:
        """The zero of "one hundred zero one" is a linker."""
        terms = tuple([value for m in self.morphemes if (value := values.get(m))])
        return terms if terms or 0 not in map(values.get, self.morphemes) else (0,)


class Inventory:
    """`words` holds the morphemes of each word. `names` are glosses, or else sounds."""

    def __init__(self, words: Sequence[Annotation]) -> None:
        labelled = list(map(_labels, words))
        self.names: dict[Key, str] = {}
        self.sounds: dict[Key, Sounds] = {}
        keys: dict[Hashable, Key] = {}
        labels = dict.fromkeys(label for word in labelled for label in word)
        # The fuller labels come first, so that a row without IDs shares the morphemes of others.
        for cognate, gloss, sounds in sorted(labels, key=lambda x: (not x[0], x[1] == NO_GLOSS)):
            fallback = sounds if gloss == NO_GLOSS else gloss
            key = keys[cognate, gloss, sounds] = cognate or keys.get(fallback, fallback)
            keys.setdefault(fallback, key)
            keys.setdefault(sounds, key)
            self.names.setdefault(key, " ".join(sounds) if gloss == NO_GLOSS else gloss)
            self.sounds.setdefault(key, sounds)
        self.words = [tuple([keys[label] for label in word]) for word in labelled]
        self.glossed: dict[Key, Value | None] = {}
        for morpheme, name in self.names.items():
            stem = name.rstrip("0123456789")
            if number := HALF if stem.casefold() == "half" else glossed_number(name):
                self.glossed[morpheme] = number
            elif stem in (Role.LINK, Role.MINUS, Role.AFFIX):
                self.glossed[morpheme] = None

    def meant(self, wanted: int | str) -> list[Key]:
        """The morphemes with this gloss or ID."""
        by_name = [morpheme for morpheme, name in self.names.items() if name == wanted]
        return by_name or [morpheme for morpheme in self.names if str(morpheme) == str(wanted)]

    def resembling(self, simple: Mapping[Key, int]) -> Values:
        """A bound form without a gloss is taken for the simple word that it sounds like."""
        models = sorted((n, self.sounds[m]) for m, n in simple.items() if n)[:_WORDS_COMPARED]
        found = {}
        for morpheme, sounds in self.sounds.items():
            if models and morpheme not in simple and self.names[morpheme] == " ".join(sounds):
                number, model = max(models, key=lambda word: likeness(sounds, word[1]))
                if sounds[1:] and sounds[:1] == model[:1] and likeness(sounds, model) >= _ALIKE:
                    found[morpheme] = number
        return found


def _labels(word: Annotation) -> list[tuple[int, str, Sounds]]:
    return [(cognate, gloss, morph.underlying) for morph, cognate, gloss in word.labelled_morphs()]
