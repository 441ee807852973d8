"""Made-up languages with known boundaries, for what the published lists show too rarely.

Each draws its sounds, words, bases, orders, linkers, affixes and sound changes at random.
"""

import random

from numerals.annotation import Annotation, Level
from numerals.annotation.analysis import Entry
from numerals.annotation.formula import Operation, Term
from numerals.learning.constructions import HALF

CONSONANTS = [
    "p",
    "t",
    "k",
    "m",
    "n",
    "s",
    "l",
    "r",
    "w",
    "j",
    "b",
    "d",
    "g",
    "h",
    "f",
    "ʃ",
    "ŋ",
    "ʔ",
    "tʃ",
    "z",
    "v",
    "ɲ",
    "ts",
    "kʰ",
    "tʰ",
    "x",
]
VOWELS = ["a", "i", "u", "e", "o", "ə", "ɛ", "ɔ", "aː", "iː"]
TONES = ["⁵⁵", "³³", "²¹", "³⁵"]
SOFTENED = dict(zip("ptksbdfhg", "bdgzvrvpɣ", strict=True))
SIGNS = [chr(code) for code in range(0x4E00, 0x4E40)]


class Language:
    """A phrase is a list of morphs, each (sounds, value, name of its morpheme), and a formula."""

    def __init__(self, seed):
        self.random = draw = random.Random(seed)
        self.consonants = CONSONANTS[:8] + draw.sample(CONSONANTS[8:], draw.randint(3, 14))
        self.vowels = VOWELS[: draw.randint(3, 10)]
        self.codas = draw.choice([0, 0.2, 0.5])
        self.tonal, self.signs = self.chance(0.12), self.chance(0.03)
        self.syllables = (
            [1] if self.tonal or self.signs else draw.choice([[1, 1, 2], [1, 2, 2], [2, 2, 3]])
        )
        self.used = set()
        self.base = draw.choice([10] * 28 + [20] * 8 + [4, 6, 8, 12])
        self.quinary = self.base in (10, 20) and self.chance(0.15)
        self.halves = self.base == 20 and self.chance(0.3)
        self.counts_back = draw.choice([0] * 10 + [1, 2]) if self.base == 10 else 0
        self.overcounts = self.base == 20 and not self.halves and self.chance(0.08)
        self.single = self.chance(0.15)
        self.stems = {}
        self.affixes = {}
        if self.chance(0.3) and not self.signs:
            self.add_affixes()
        self.loses_affix = {role: self.chance(p) for role, p in (("bound", 0.7), ("unit", 0.2))}
        self.fusion = 0 if self.signs else draw.choice([0, 0, 0, 0.15, 0.3, 0.6])
        self.softens = self.chance(0.2)
        self.series, self.bound = {}, {}
        self.order = self.chance(0.85)
        self.linkers = [self.linker(f"link{i}") for i in range(3)]
        self.spaced = self.chance(0.25)

    def chance(self, share):
        return self.random.random() < share

    def syllable(self, light=False):
        draw = self.random
        if self.signs:
            return (draw.choice(SIGNS),)
        onset = (draw.choice(self.consonants),) * self.chance(0.88)
        coda = (draw.choice(self.consonants[:8]),) * (self.chance(self.codas) and not light)
        return (*onset, draw.choice(self.vowels), *coda, *[draw.choice(TONES)] * self.tonal)

    def coin(self, syllables=None, light=False):
        for attempt in range(99):
            size = (syllables or self.random.choice(self.syllables)) + attempt // 30
            form = sum((self.syllable(light) for _ in range(size)), ())
            if form not in self.used and (syllables or self.signs or len(form) > 1):
                break
        self.used.add(form)
        return form

    def linker(self, name):
        return self.coin(self.random.choice([1, 1, 1, 2, 2, 3]), self.chance(0.6)), None, name

    def add_affixes(self):
        draw = self.random
        before = self.chance(0.4)
        classes = [
            self.coin(draw.choice([1, 1, 1, 2]), before)
            for _ in range(draw.choice([1, 1, 1, 2, 3]))
        ]
        if not before and self.chance(0.4):
            classes = [form[1:] or form for form in classes]
        numbers = draw.choice([range(1, 11), range(1, 11), range(1, 10), range(2, 10), range(1, 6)])
        for number in numbers:
            if self.chance(0.88):
                form = classes[(number // 3) % len(classes)]
                self.affixes[number] = before, (form, None, ("affix", form))

    def atom(self, value, role="free", series=None):
        stem = (
            self.stems.setdefault(value, self.coin())
            if value not in self.stems
            else self.stems[value]
        )
        morph = stem, value, value
        if series:
            key = value, series, role
            morph = self.bound.setdefault(key, self.changed(morph, key))
        if value not in self.affixes or self.loses_affix.get(role):
            return [morph], Term(value)
        before, affix = self.affixes[value]
        return [affix, morph] if before else [morph, affix], Term(value)

    def changed(self, morph, key):
        """A bound form: the same, worn down, or another word."""
        (stem, value, name), draw = morph, self.random
        if self.chance((0.25 if value >= 10 else 0.04) * (self.fusion or 0.2)):
            return self.coin(1), value, key
        if not self.chance(self.fusion * (1.5 if value >= 10 else 1)) or self.tonal:
            return morph
        form, place = list(stem), draw.randrange(len(stem))
        for _ in range(draw.choice([1, 1, 2])):
            change = draw.choice(["end", "end", "start", "sound", "sound", "drop"])
            place = min(place, len(form) - 1)
            if change == "sound":
                old = form[place]
                form[place] = draw.choice(self.vowels) if old in VOWELS else SOFTENED.get(old, old)
            elif len(form) > 2:
                del form[{"end": -1, "start": 0, "drop": place}[change]]
        return tuple(form), value, name

    def manner(self, name, adds):
        """The order and the linkers of a series."""
        if name not in self.series:
            first = self.order != self.chance(0.15) if adds else self.chance(0.3)
            pick = lambda: self.random.choice(self.linkers[:2])  # noqa: E731
            between = [pick()] if self.chance(0.5 if adds else 0.07) else []
            after = [self.linkers[2]] if adds and self.chance(0.12) else []
            self.series[name] = first, between, after
        return self.series[name]

    def join(self, operator, head, other, name, marker=None):
        head_first, between, after = self.manner(name, operator != "*")
        first, second = (head[0], other[0]) if head_first else (other[0], head[0])
        if self.softens and second and not between and first and first[-1][0][-1] in "mnŋ":
            (start, *rest), value, label = second[0]
            second = [((SOFTENED.get(start, start), *rest), value, label), *second[1:]]
        morphs = [*first, *(marker or between), *second, *([] if marker else after)]
        return morphs, Operation(operator, head[1], other[1], head_first)

    def phrase(self, number, role="free", series=None):
        base = self.base
        if self.quinary and 5 < number < 10:
            five, unit = self.atom(5, "bound", "fives"), self.atom(number - 5, "unit", "fives")
            return self.join("+", five, unit, "fives")
        if (
            number < min(base, 10)
            or (number == 10 != base and base > 10)
            or (number == 11 and base == 12)
        ):
            return self.atom(number, role, series)
        unit = base * base if base < 10 and number >= base * base else base
        unit = 10 if base == 20 > number else 100 if number >= 100 and base == 10 else unit
        factor, rest = divmod(number, unit)
        if self.halves and number > 40 and number % 20 >= 10:
            return self.halfway(number)
        if rest > 9 - self.counts_back and base == 10 == unit and factor:
            goal, missing = self.phrase(number - rest + 10), self.phrase(10 - rest, "bound", "back")
            return self.join("-", goal, missing, "back", [self.linkers[1]])
        if rest and self.overcounts and number > 40:
            morphs, goal = self.phrase(number - rest + 20)
            towards = morphs, Operation("-", goal, Term(20, spoken=False))
            return self.join("+", towards, self.phrase(rest), "towards")
        if rest:
            name = "teens" if number < 20 else "sums"
            head = self.phrase(number - rest, "bound", name if number < 20 else None)
            return self.join(
                "+", head, self.phrase(rest, "unit", name if number < 20 else None), name
            )
        if factor == 1 and not (self.single and unit == base):
            return self.atom(unit, role, series)
        return self.multiple(factor, unit)

    def multiple(self, factor, unit):
        other = self.phrase(factor, "bound", "tens")
        plural = self.series.setdefault("plural", self.chance(0.6 if self.halves else 0.04))
        if plural and factor > 1:
            ending = self.bound.setdefault("plural", (self.coin(1)[-2:], None, "plural"))
            return [*other[0], ending], Operation("*", Term(unit, spoken=False), other[1], False)
        return self.join("*", self.atom(unit, "bound", "tens"), other, "tens")

    def halfway(self, number):
        if rest := number % 10:
            return self.join("+", self.halfway(number - rest), self.phrase(rest, "unit"), "sums")
        morphs, _ = self.multiple((number + 10) // 20, 20)
        morphs = [
            (form, None, name) if value == 20 else (form, value, name)
            for form, value, name in morphs
        ]
        less = Operation("-", self.phrase((number + 10) // 20)[1], Term(HALF), head_first=False)
        return self.atom(HALF)[0] + morphs, Operation("*", Term(20, spoken=False), less, False)


def made_up(seed):
    """The words of one language, each with its annotation and formula."""
    language = Language(seed)
    short = [*range(1, 31), *range(40, 101, 10)]
    numbers = language.random.choice([range(1, 100), range(1, 41), short, short])
    cognates, entries = {}, []
    for number in numbers:
        morphs, formula = language.phrase(number)
        tokens = " + ".join(" ".join(form) for form, _, _ in morphs)
        identifiers = [str(cognates.setdefault(name, len(cognates) + 1)) for _, _, name in morphs]
        word = Annotation.parse(tokens, " ".join(identifiers))
        ends = [sum(len(form) for form, _, _ in morphs[:end]) for end in range(1, len(morphs))]
        spaces = (
            e
            for e, m, n in zip(ends, morphs, morphs[1:], strict=False)
            if min(len(m[0]), len(n[0])) > 2
        )
        breaks = frozenset(spaces if language.spaced else ())
        entry = Entry(word.sounds(Level.SURFACE), number, breaks, word, formula=formula)
        entries.append((entry, tuple(value for _, value, _ in morphs)))
    return entries
