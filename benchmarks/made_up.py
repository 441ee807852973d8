"""Made-up languages with known boundaries, for what the published lists show too rarely.

Each draws its words, bases, orders, linkers, affixes and sound changes at random.
"""

from itertools import accumulate, pairwise
from typing import NamedTuple

from made_up_sounds import VOWELS, Sounds, stem_of

from numerals.annotation import Annotation, Level
from numerals.annotation.analysis import Entry
from numerals.annotation.formula import HALF, Operation, Term


class Morph(NamedTuple):
    sounds: tuple
    morpheme: object


class Phrase(NamedTuple):
    morphs: list
    formula: object


def affix(form):
    return Morph(form, form)


class Language(Sounds):
    def __init__(self, seed):
        super().__init__(seed)
        draw = self.random
        self.base = draw.choice([10] * 36 + [20] * 10 + [4, 6, 6, 8, 12, 12, 15, 23])
        self.quinary = self.base in (10, 20) and self.chance(0.1)
        self.halves = self.base == 20 and self.chance(0.5)
        self.overcounts = self.base == 20 and not self.halves and self.chance(0.06)
        self.fusion = draw.choice([0, 0.15, 0.3, 0.6]) * self.changing
        self.tens = draw.choice(["product"] * 5 + ["suffix"] * 3 + ["plural", "plural", "opaque"])
        self.tens = "plural" if self.halves and self.chance(0.7) else self.tens
        self.counts_back = draw.choice([0] * 12 + [1, 2]) if self.base == 10 else 0
        self.short_digits = draw.choice([0] * 36 + [1, 2, 2, 3]) if self.base in (10, 20) else 0
        # Where every word has worn down in its own way, no linker and no ending is left.
        self.fused = self.base == 10 and self.changing and not self.tonal and self.chance(0.16)
        if self.fused:
            self.fusion, self.tens, self.counts_back = 0.6, "opaque", int(self.chance(0.7))
            self.short_digits, self.quinary = 0, False
            self.chosen["head first"] = self.chance(0.2)
        plain = self.signs or self.fused or self.chance(0.6)
        self.genders = [{}] if plain else self.affixes()
        self.gender = self.genders[0]

    def linker(self, name):
        def coined():
            form = self.coin(self.random.choice([1, 1, 1, 1, 2, 2, 3]), self.chance(0.6))
            if not (self.signs or self.tonal) and self.chance(0.35):
                # A short linker is also the end of some words, by chance.
                ends = [self.stem(self.random.choice([1, 7, 9, 10, 10]))[-n:] for n in (1, 2, 2)]
                form = self.random.choice([(self.vowel(),), form[:1], *ends])
            return Morph(form, name)

        return self.once(name, coined)

    def affixes(self):
        """For each gender, the morphs before and after the stem of each number."""
        draw = self.random
        numbers = draw.choice(
            [range(1, 11 if self.base in (10, 20) else self.base)] * 3
            + [range(1, 10), range(2, 10), range(2, 10), range(3, 11), range(4, 10), range(1, 6)]
        )
        numbers = [number for number in numbers if self.chance(0.9)]
        kind = draw.choice(["prefix", "minor", "ending", "genders"] * 2 + ["few"])
        if kind in ("prefix", "minor"):
            forms = [self.coin(1, light=True) for _ in range(draw.choice([1, 1, 2, 3, 4]))]
            if kind == "minor":
                # Weak syllables differ only in their consonant.
                rime = (draw.choice("əəaɐ"), *forms[0][-1:] * self.tonal)
                forms = [(onset, *rime) for onset in draw.sample(self.consonants, 4)]
                self.syllables = draw.choice([[1], [1], [1, 2]])
            run = draw.choice([1, 2, 2, 2, 3, 5])
            self.chosen["bare bound"] = self.chance(0.3)
            return [{n: ([affix(forms[n // run % len(forms)])], []) for n in numbers}]
        if kind == "genders":
            common = [affix(self.ending((1,)))] * self.chance(0.5)
            marks = [[affix(self.ending((1,))[: draw.choice([1, 2, 3])])] for _ in range(2)]
            marked = [marks[0] + common, marks[1] * self.chance(0.4) + common]
            numbers = numbers if self.chance(0.7) else range(1, draw.choice([2, 3, 4, 5]))
            self.chosen["bare bound"] = self.chance(0.85)
            return [dict.fromkeys(numbers, ([], endings)) for endings in marked]
        endings = [affix(self.ending()) for _ in range(draw.choice([1, 1, 2]))]
        numbers = numbers[: draw.choice([1, 2, 3])] if kind == "few" else numbers
        self.chosen["bare bound"] = kind == "few" or self.chance(0.7)
        return [{n: ([], [endings[n // 4 % len(endings)]]) for n in numbers}]

    def stem(self, value):
        return self.once(value, lambda: self.like(self.chosen.get(value - 1, ())))

    def atom(self, value, role="free", series=None):
        morph = Morph(self.stem(value), value)
        if series:
            morph = self.once((value, series, role), lambda: self.changed(morph))
        bare = role != "free" and self.habit(f"bare {role}", 0.5 if role == "bound" else 0.15)
        before, after = ([], []) if bare else self.gender.get(value, ([], []))
        return Phrase([*before, morph, *after], Term(value))

    def changed(self, morph):
        """A bound form: the same, worn down, or another word."""
        stem, value = morph
        if self.chance((0.7 if value >= 10 else 0.15) * (self.fusion or 0.15)):
            form = self.ending()
            form = form if len(form) > 1 or self.signs else self.coin(1)
            return Morph(form, (value, form))
        worn = self.chance(self.fusion * (1.5 if value >= 10 else 1))
        return Morph(self.worn(stem), value) if worn else morph

    def linkers(self, operator):
        """Those between the operands of a series, and those after them."""
        if self.fused:
            return [], []
        adds, name = operator != "*", self.random.choice(["and", "and", "plus"])
        between = [self.linker(name if adds else "times")] * self.chance(0.5 if adds else 0.12)
        after = [self.linker("more")] * self.chance(0.12 if adds else 0.03)
        # A case marker may stand on both operands, and so before another linker.
        if between and self.chance(0.35 if after else 0.15):
            return (between, between + after) if after else ([*between, self.linker("more")], [])
        return between, after

    def join(self, operator, head, other, series, between=None):
        usual = self.habit("head first", 0.8) if operator != "*" else self.habit("base first", 0.3)
        turned = 0.3 * (series == "teens" and not self.fused)
        head_first = usual != self.habit((series, "reversed"), turned)
        linkers, after = self.once((series, "linkers"), lambda: self.linkers(operator))
        first, second = (head, other) if head_first else (other, head)
        morphs = self.sandhi(first.morphs, between or linkers, series)
        morphs = self.sandhi(morphs, second.morphs, series) + after
        return Phrase(morphs, Operation(operator, head.formula, other.formula, head_first))

    def sandhi(self, first, second, series):
        if not second:
            return first
        left, right = self.meeting(first[-1].sounds, second[0].sounds, series)
        met = first[-1]._replace(sounds=left), second[0]._replace(sounds=right)
        return [*first[:-1], *met, *second[1:]]

    def phrase(self, number, role="free", series=None):
        base = self.base
        if 10 - self.short_digits <= number < 10:
            return self.short_digit(10 - number)
        if self.quinary and 5 < number < 10:
            five, unit = self.atom(5, "bound", "fives"), self.atom(number - 5, "unit", "fives")
            return self.join("+", five, unit, "fives")
        if number < base and number <= (10 if base == 20 else base):
            return self.atom(number, role, series)
        unit = 10 if base == 20 > number else base**2 if number >= base**2 else base
        factor, rest = divmod(number, unit)
        if self.halves and 20 <= number < 50 and self.habit("decimal below fifty", 0.6):
            unit, (factor, rest) = 10, divmod(number, 10)
            if not rest and self.habit("opaque below fifty", 0.6):
                return self.opaque(number, factor, 10, 0.3)
            if not rest:
                ten = self.atom(10, "bound", "tens")
                return self.join("*", ten, self.phrase(factor), "low tens")
        if self.halves and number > 40 and number % 20 >= 10:
            return self.halfway(number)
        if rest > 9 - self.counts_back and unit == 10 and number < 90:
            return self.short_of(number - rest + 10, 10 - rest)
        if rest and self.overcounts and number > 40:
            morphs, goal = self.phrase(number - rest + 20)
            towards = Phrase(morphs, Operation("-", goal, Term(20, spoken=False)))
            return self.join("+", towards, self.phrase(rest), "towards")
        if 10 < number < 13 and base in (10, 20) and self.habit("opaque teens", 0.15):
            return self.opaque(number, number - 10, 1, 0.5)
        if rest:
            return self.sum(number - rest, rest, "teens" if number < 20 else None)
        one_ten = self.habit("one ten", 0.25 if self.tens == "product" else 0.03)
        if factor == 1 and not (unit == base and base % 5 == 0 and one_ten):
            return self.atom(unit, role, series)
        if number == 20 and self.habit("opaque twenty", 0.3):
            return self.atom(number, role, series)
        return self.multiple(factor, unit)

    def sum(self, multiple, rest, series):
        head, other = self.phrase(multiple, "bound", series), self.phrase(rest, "unit", series)
        if self.fused:
            head, other = self.fusing(head, 0.3), self.fusing(other, 0.5)
        return self.join("+", head, other, series or "sums")

    def fusing(self, phrase, share):
        """One of a few bound forms, of which the first is the commonest."""
        (stem, morpheme), *rest = phrase.morphs
        if phrase.formula.value < 10:
            form = self.once((stem, "short"), lambda: self.worn(stem[:4], ("end", "sound", "add")))
        else:
            form = self.once((stem, "bound"), lambda: self.worn(stem, ("start", "sound", "drop")))
            if form[0] not in VOWELS and self.habit((stem, "opens"), 0.3) and self.chance(0.8):
                form = (self.once("opening", self.vowel), *form)
        if self.chance(share):
            changes = ("end", "add", "sound") if phrase.formula.value < 10 else ("start", "sound")
            form = self.once((form, self.random.randrange(3)), lambda: self.worn(form, changes))
        return phrase._replace(morphs=[Morph(form, morpheme), *rest])

    def short_of(self, goal, missing):
        head, less = self.phrase(goal, "bound"), self.linker("less")
        if self.fused:
            head = self.fusing(head, 0.3)
        if self.counts_back == 1 and self.habit("one implied", 0.9 if self.fused else 0.4):
            formula = Operation("-", head.formula, Term(1, spoken=False), head_first=False)
            return Phrase(self.sandhi([less], head.morphs, "back"), formula)
        return self.join("-", head, self.phrase(missing, "bound", "back"), "back", [less])

    def short_digit(self, missing):
        less, unit = self.linker("less"), self.phrase(missing, "bound", "back")
        if self.habit("ten spoken", 0.35):
            return self.join("-", self.atom(10, "bound", "back"), unit, "back", [less])
        first = self.habit("less first", 0.6)
        morphs = ([less], unit.morphs) if first else (unit.morphs, [less])
        formula = Operation("-", Term(10, spoken=False), unit.formula, first)
        return Phrase(self.sandhi(*morphs, "back"), formula)

    def multiple(self, factor, unit):
        return self.once((factor, unit, id(self.gender)), lambda: self._multiple(factor, unit))

    def _multiple(self, factor, unit):
        digit = self.phrase(factor, "bound", "tens")
        if factor == 1 and self.changing and self.habit("one is clipped", 0.4):
            digit = digit._replace(morphs=[Morph(self.stem(1)[:2], 1)])
        if factor == 1 or self.tens == "product" or (self.halves and self.tens != "plural"):
            return self.join("*", self.atom(unit, "bound", "tens"), digit, "tens")
        if self.tens == "opaque":
            return self.opaque(factor * unit, factor, unit, 0.4 * self.fused)
        spoken = self.tens == "suffix"
        formula = Operation("*", Term(unit, spoken), digit.formula, head_first=False)
        if (factor, unit) == (2, 10) and not spoken and self.habit("tens for twenty", 0.7):
            digit = self.atom(10, "bound", "tens")
            formula = Operation("*", digit.formula, Term(2, spoken=False))
        return Phrase(self.once((factor, unit), lambda: self.derived(digit.morphs)), formula)

    def opaque(self, number, digit, step, rhyming):
        """A worn word may recall its digit, and rhyme with the one a `step` before it."""

        def coined():
            stem = self.stem(digit)
            start = stem[: self.random.choice([2, 3])] if self.chance(0.6) else self.coin(1)
            before = self.chosen.get(number - step) if self.chance(rhyming) else None
            return start + (before or self.coin(1))[-2:]

        return Phrase([Morph(self.once(number, coined), number)], Term(number))

    def derived(self, morphs):
        """With the ending of the tens, which may vary, and may take the place of the stem's own."""
        sizes = (1, 2, 2) if self.tens == "suffix" else (1,)
        ending = self.once("tens", lambda: self.ending(sizes, 0.65))
        linking = []
        if ending[0] not in VOWELS and not self.signs and self.habit("theme vowel", 0.12):
            linking = [affix(self.once("theme", lambda: (self.vowel(),)))] * self.chance(0.8)
        stem = morphs[-1].sounds
        if self.changing and not self.tonal:
            if ending[1:] and self.chance(0.15 + self.fusion / 2):
                changes = ("sound", "start") if self.chance(0.6) else ("onset",)
                ending = self.worn(ending, changes)
            if linking or ending[0] in VOWELS:
                stem = stem_of(stem) if self.chance(0.9) else stem
                cut_short = stem[3:] and stem[-2] in VOWELS and self.chance(self.fusion)
                stem = stem[:-2] + stem[-1:] * self.chance(0.5) if cut_short else stem
        return [*morphs[:-1], morphs[-1]._replace(sounds=stem), *linking, Morph(ending, "tens")]

    def halfway(self, number):
        if rest := number % 10:
            return self.join("+", self.halfway(number - rest), self.phrase(rest, "unit"), "sums")
        goal = (number + 10) // 20
        less = Operation("-", self.phrase(goal).formula, Term(HALF), head_first=False)
        scores = Term(20, spoken=self.tens != "plural")
        morphs, formula = self.multiple(goal, 20)
        if not scores.spoken:
            # The digit is an ordinal here, and so may differ from that of the full score.
            morphs = self.sandhi(self.phrase(goal, "bound", "ordinal").morphs, morphs[-1:], "tens")
        half, place = self.atom(HALF).morphs, 0
        if scores.spoken and formula.head_first:
            place = len(morphs) - len(self.phrase(goal, "bound", "tens").morphs)
        formula = Operation("*", scores, less, scores.spoken and formula.head_first)
        return Phrase(morphs[:place] + half + morphs[place:], formula)


def made_up(seed):
    """The words of one language, each with its annotation and formula."""
    language = Language(seed)
    short = [*range(1, 31), *range(40, 101, 10)]
    numbers = language.random.choice(
        [range(1, 100), range(1, 41), short, short][: 4 - 2 * language.fused]
    )
    spaced = language.chance(0.25)
    cognates, entries = {}, {}
    for gender in language.genders:
        language.gender = gender
        for number in numbers:
            morphs, formula = language.phrase(number)
            morphs = [morph._replace(sounds=language.written(morph.sounds)) for morph in morphs]
            identifiers = [cognates.setdefault(m.morpheme, len(cognates) + 1) for m in morphs]
            tokens = " + ".join(" ".join(morph.sounds) for morph in morphs)
            word = Annotation.parse(tokens, " ".join(map(str, identifiers)))
            sizes = [len(morph.sounds) for morph in morphs]
            ends = zip(accumulate(sizes), pairwise(sizes), strict=False)
            breaks = frozenset(end for end, pair in ends if spaced and min(pair) > 2)
            sounds = word.sounds(Level.SURFACE)
            entries[number, sounds] = Entry(sounds, number, breaks, word, formula=formula)
    return [entries[key] for key in sorted(entries)]
