"""Made-up languages with known boundaries, for what the published lists show too rarely.

Each draws its sounds, words, bases, orders, linkers, affixes and sound changes at random.
"""

import random
from itertools import accumulate, pairwise
from typing import NamedTuple

from numerals.annotation import Annotation, Level
from numerals.annotation.analysis import Entry
from numerals.annotation.formula import HALF, Operation, Term

CONSONANTS = [*"ptkmnslrwjbdghfʃŋʔzvɲx", "tʃ", "ts", "kʰ", "tʰ"]
VOWELS = [*"aiueoəɛɔ", "aː", "iː"]
TONES = ["⁵⁵", "³³", "²¹", "³⁵"]
SOFTENED = dict(zip("ptksbdfhg", "bdgzvrvpɣ", strict=True))
SIGNS = [chr(code) for code in range(0x4E00, 0x4E40)]


class Morph(NamedTuple):
    sounds: tuple
    morpheme: object


class Phrase(NamedTuple):
    morphs: list
    formula: object


class Language:
    def __init__(self, seed):
        self.random = draw = random.Random(seed)
        self.chosen, self.used = {}, set()
        self.consonants = CONSONANTS[:8] + draw.sample(CONSONANTS[8:], draw.randint(3, 14))
        self.vowels = VOWELS[: draw.randint(3, 10)]
        self.codas = draw.choice([0, 0.2, 0.5, 0.7])
        self.tonal, self.signs = self.chance(0.1), self.chance(0.03)
        self.syllables = draw.choice([[1, 1, 2], [1, 2, 2], [1, 2, 2], [2, 2, 3]])
        self.base = draw.choice([10] * 28 + [20] * 10 + [4, 6, 6, 8, 12, 12, 15, 23])
        self.quinary = self.base in (10, 20) and self.chance(0.1)
        self.halves = self.base == 20 and self.chance(0.4)
        self.overcounts = self.base == 20 and not self.halves and self.chance(0.08)
        self.counts_back = draw.choice([0] * 10 + [1, 2]) if self.base == 10 else 0
        self.fusion = 0 if self.signs else draw.choice([0, 0, 0, 0.15, 0.3, 0.6])
        self.tens = draw.choice(["product"] * 6 + ["plural", "opaque"])
        self.tens = "plural" if self.halves and self.chance(0.6) else self.tens
        self.genders = [{}] if self.signs or self.chance(0.6) else self.affixes()
        self.gender = self.genders[0]

    def chance(self, share):
        return self.random.random() < share

    def once(self, key, choose):
        """A choice that holds for the whole language."""
        if key not in self.chosen:
            self.chosen[key] = choose()
        return self.chosen[key]

    def habit(self, key, share):
        return self.once(key, lambda: self.chance(share))

    def syllable(self, light=False):
        draw = self.random
        if self.signs:
            return (draw.choice(SIGNS),)
        onset = (draw.choice(self.consonants),) * self.chance(0.88)
        coda = (draw.choice(self.consonants[:8]),) * (self.chance(self.codas) and not light)
        return (*onset, draw.choice(self.vowels), *coda, *[draw.choice(TONES)] * self.tonal)

    def coin(self, size=None, light=False):
        usual = 1 if self.tonal or self.signs else self.random.choice(self.syllables)
        for attempt in range(99):
            form = sum((self.syllable(light) for _ in range((size or usual) + attempt // 30)), ())
            if form not in self.used and (size or self.signs or len(form) > 1):
                break
        self.used.add(form)
        return form

    def ending(self):
        form = self.coin(self.random.choice([1, 1, 1, 2]))
        form = form[1:] if form[1:] and not self.signs and self.chance(0.5) else form
        return Morph(form, form)

    def linker(self, name):
        size = self.random.choice([1, 1, 1, 2, 2, 3])
        return self.once(name, lambda: Morph(self.coin(size, self.chance(0.6)), name))

    def affixes(self):
        """For each gender, the morphs before and after the stem of each number."""
        draw = self.random
        numbers = draw.choice(
            [range(1, 11 if self.base in (10, 20) else self.base)] * 3
            + [range(1, 10), range(2, 10), range(1, 6)]
        )
        numbers = [number for number in numbers if self.chance(0.9)]
        kind = draw.choice(["prefix", "prefix", "ending", "ending", "genders", "genders", "few"])
        if kind == "prefix":
            forms = [self.coin(1, light=True) for _ in range(draw.choice([1, 1, 2, 3, 4]))]
            run = draw.choice([2, 2, 3, 5])
            return [{n: ([Morph(*[forms[n // run % len(forms)]] * 2)], []) for n in numbers}]
        if kind == "genders":
            common = [self.ending()] * self.chance(0.4)
            marked = [[self.ending(), *common], [self.ending()] * self.chance(0.3) + common]
            return [dict.fromkeys(numbers, ([], endings)) for endings in marked]
        endings = [self.ending() for _ in range(draw.choice([1, 1, 2]))]
        numbers = numbers[: draw.choice([1, 2, 3])] if kind == "few" else numbers
        self.chosen["bare bound"] = kind == "few" or self.chance(0.7)
        return [{n: ([], [endings[n // 4 % len(endings)]]) for n in numbers}]

    def atom(self, value, role="free", series=None):
        morph = Morph(self.once(value, self.coin), value)
        if series:
            morph = self.once((value, series, role), lambda: self.changed(morph, series))
        bare = role != "free" and self.habit(f"bare {role}", 0.5 if role == "bound" else 0.15)
        before, after = ([], []) if bare else self.gender.get(value, ([], []))
        return Phrase([*before, morph, *after], Term(value))

    def changed(self, morph, series):
        """A bound form: the same, worn down, or another word."""
        (stem, value), draw = morph, self.random
        if self.chance((0.9 if value >= 10 else 0.15) * (self.fusion or 0.05)):
            form = self.ending().sounds
            return Morph(form if len(form) > 1 or self.signs else self.coin(1), (value, series))
        if not self.chance(self.fusion * (1.5 if value >= 10 else 1)) or self.tonal:
            return morph
        form = list(stem)
        for _ in range(draw.choice([1, 1, 2])):
            change = draw.choice(["end", "end", "start", "sound", "sound", "drop", "add"])
            place = draw.randrange(len(form))
            if change == "sound":
                old = form[place]
                form[place] = draw.choice(self.vowels) if old in VOWELS else SOFTENED.get(old, old)
            elif change == "add":
                form.append(draw.choice(self.consonants[:8] if form[-1] in VOWELS else self.vowels))
            elif len(form) > 2:
                del form[{"end": -1, "start": 0, "drop": place}[change]]
        return Morph(tuple(form), value)

    def linkers(self, operator):
        """Those between the operands of a series, and those after them."""
        adds, name = operator != "*", self.random.choice(["and", "and", "plus"])
        between = [self.linker(name if adds else "times")] * self.chance(0.5 if adds else 0.07)
        between += [self.linker("more")] * (bool(between) and self.chance(0.08))
        return between, [self.linker("more")] * (adds and self.chance(0.12))

    def join(self, operator, head, other, series):
        usual = self.habit("head first", 0.8) if operator != "*" else self.habit("base first", 0.3)
        head_first = usual != self.habit((series, "reversed"), 0.25 * (series == "teens"))
        between, after = self.once((series, "linkers"), lambda: self.linkers(operator))
        if operator == "-":
            between, after = [self.linker("less")], []
        first, second = (head, other) if head_first else (other, head)
        morphs = self.sandhi(self.sandhi(first.morphs, between), second.morphs) + after
        return Phrase(morphs, Operation(operator, head.formula, other.formula, head_first))

    def sandhi(self, first, second):
        if not second:
            return first
        left, right = first[-1].sounds, second[0].sounds
        if left[-1] in VOWELS and right[0] in VOWELS and left[2:] and self.habit("elides", 0.5):
            return [*first[:-1], first[-1]._replace(sounds=left[:-1]), *second]
        if left[-1] in "mnŋ" and self.habit("softens", 0.2):
            right = (SOFTENED.get(right[0], right[0]), *right[1:])
        return [*first, second[0]._replace(sounds=right), *second[1:]]

    def phrase(self, number, role="free", series=None):
        base = self.base
        if self.quinary and 5 < number < 10:
            five, unit = self.atom(5, "bound", "fives"), self.atom(number - 5, "unit", "fives")
            return self.join("+", five, unit, "fives")
        if number < base and number <= (10 if base == 20 else base):
            return self.atom(number, role, series)
        unit = 10 if base == 20 > number else base**2 if number >= base**2 else base
        factor, rest = divmod(number, unit)
        if self.halves and 20 <= number < 50 and self.habit("decimal below fifty", 0.5):
            unit, (factor, rest) = 10, divmod(number, 10)
            if not rest:
                return self.join(
                    "*", self.atom(10, "bound", "tens"), self.phrase(factor), "low tens"
                )
        if self.halves and number > 40 and number % 20 >= 10:
            return self.halfway(number)
        if rest > 9 - self.counts_back and unit == 10:
            goal, missing = self.phrase(number - rest + 10), self.phrase(10 - rest, "bound", "back")
            return self.join("-", goal, missing, "back")
        if rest and self.overcounts and number > 40:
            morphs, goal = self.phrase(number - rest + 20)
            towards = Phrase(morphs, Operation("-", goal, Term(20, spoken=False)))
            return self.join("+", towards, self.phrase(rest), "towards")
        if rest:
            teens = "teens" if number < 20 else None
            head, other = (
                self.phrase(number - rest, "bound", teens),
                self.phrase(rest, "unit", teens),
            )
            return self.join("+", head, other, teens or "sums")
        if factor == 1 and not (unit == base and base % 5 == 0 and self.habit("one ten", 0.12)):
            return self.atom(unit, role, series)
        return self.multiple(factor, unit)

    def multiple(self, factor, unit):
        digit = self.phrase(factor, "bound", "tens")
        if factor == 1 or self.tens == "product" or (self.halves and self.tens == "opaque"):
            return self.join("*", self.atom(unit, "bound", "tens"), digit, "tens")
        if self.tens == "opaque":
            # Worn tens recall their digits, but no longer share an ending.
            start = digit.morphs[0].sounds[:3] if self.chance(0.6) else self.coin(1)
            form = self.once((factor, unit), lambda: start + self.coin(1)[-2:])
            return Phrase([Morph(form, factor * unit)], Term(factor * unit))
        plural = [self.once("plural", self.ending)]
        if (factor, unit) == (2, 10) and self.habit("tens for twenty", 0.7):
            morphs, ten = self.atom(10, "bound", "tens")
            return Phrase(self.sandhi(morphs, plural), Operation("*", ten, Term(2, spoken=False)))
        formula = Operation("*", Term(unit, spoken=False), digit.formula, head_first=False)
        return Phrase(self.sandhi(digit.morphs, plural), formula)

    def halfway(self, number):
        if rest := number % 10:
            return self.join("+", self.halfway(number - rest), self.phrase(rest, "unit"), "sums")
        goal = (number + 10) // 20
        less = Operation("-", self.phrase(goal).formula, Term(HALF), head_first=False)
        scores = Term(20, spoken=self.tens != "plural")
        morphs, formula = self.multiple(goal, 20)
        if not scores.spoken:
            # The digit is an ordinal here, and so may differ from that of the full score.
            morphs = self.sandhi(self.phrase(goal, "bound", "ordinal").morphs, morphs[-1:])
        half, place = self.atom(HALF).morphs, 0
        if scores.spoken and formula.head_first:
            place = len(morphs) - len(self.phrase(goal, "bound", "tens").morphs)
        formula = Operation("*", scores, less, scores.spoken and formula.head_first)
        return Phrase(morphs[:place] + half + morphs[place:], formula)


def made_up(seed):
    """The words of one language, each with its annotation and formula."""
    language = Language(seed)
    short = [*range(1, 31), *range(40, 101, 10)]
    numbers = language.random.choice([range(1, 100), range(1, 41), short, short])
    spaced = language.chance(0.25)
    cognates, entries = {}, {}
    for gender in language.genders:
        language.gender = gender
        for number in numbers:
            morphs, formula = language.phrase(number)
            identifiers = [cognates.setdefault(m.morpheme, len(cognates) + 1) for m in morphs]
            tokens = " + ".join(" ".join(morph.sounds) for morph in morphs)
            word = Annotation.parse(tokens, " ".join(map(str, identifiers)))
            sizes = [len(morph.sounds) for morph in morphs]
            ends = zip(accumulate(sizes), pairwise(sizes), strict=False)
            breaks = frozenset(end for end, pair in ends if spaced and min(pair) > 2)
            sounds = word.sounds(Level.SURFACE)
            entries[number, sounds] = Entry(sounds, number, breaks, word, formula=formula)
    return [entries[key] for key in sorted(entries)]
