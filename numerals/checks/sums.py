"""Do the morphemes of each word give its number, and in the way of its language?"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from operator import ne

from numerals.annotation import Annotation, Corpus, Level, Numeral, Row
from numerals.annotation.formula import Formula, Value
from numerals.annotation.formula_text import read_formula
from numerals.checks.codes import CANNOT_TELL
from numerals.checks.declared import unusable_values, unused_values
from numerals.errors import Finding
from numerals.io.marks import signatures
from numerals.learning.bracketing import MAX_TERMS
from numerals.learning.inventory import Key, Phrase
from numerals.learning.series import WORDS_OF_A_SERIES, Shape
from numerals.learning.valuation import is_odd
from numerals.learning.values import Interpretation, declared_values, interpret

_MOST_SLIPS = 2
_MOST_OF_A_DECADE, _NEARLY_ALL_OF_A_DECADE = 5, 7
_REMEDY = "correct the word or its number"


def words_add_up(corpus: Corpus) -> Iterator[Finding]:
    yield from unusable_values(corpus)
    for system in corpus.systems:
        rows = [(n, word, n.number) for n, word in system.annotated if n.number is not None]
        if rows and (system.values or any(len(word.morphs) > 1 for _, word, _ in rows)):
            words = [(number, word, _stated(numeral.row)) for numeral, word, number in rows]
            found = interpret(words, declared_values(system.values))
            yield from unused_values(system, found.inventory)
            yield from _Language([row[:2] for row in rows], found).findings()


def _stated(row: Row) -> Formula | None:
    """The model's formula says nothing about a word that the user has analysed."""
    signed = signatures(row)
    stale = signed.get("FORMULA") and not (signed.get("TOKENS") and all(signed.values()))
    return None if stale or not row["FORMULA"] else read_formula(row["FORMULA"])


class _Language:
    """What the words of one language say about each other. A verdict is a code and a message."""

    def __init__(self, rows: Sequence[tuple[Numeral, Annotation]], found: Interpretation) -> None:
        self.rows = list(zip(found.phrases, rows, strict=True))
        self.values, self.declared, self.inventory = found.values, found.declared, found.inventory
        self.adds_up = {w: one.adds_up for w, one in zip(found.phrases, found.sums, strict=True)}
        self.row_of: dict[Hashable, tuple[Numeral, Annotation]] = {w[:2]: r for w, r in self.rows}
        right = [word for word, adds_up in self.adds_up.items() if adds_up]
        self.uses = Counter(m for word in self.adds_up for m in set(word.morphemes))
        self.confirmed = Counter(m for word in right for m in set(word.morphemes))
        self.variants = Counter(word.number for word in self.adds_up)
        self.highest = max(self.variants)
        self.formulas = found.formulas
        self.decades: dict[int, dict[Shape, list[Phrase]]] = defaultdict(lambda: defaultdict(list))
        for word, shape in self.formulas.shapes.items():
            self.decades[word.number // 10][shape].append(word)
        # Without the first words of a list, wrong values are likelier than many wrong words.
        first = self.variants.keys() & range(1, 6)
        anchored = self.declared or any(self.inventory.glossed.values()) or len(first) > 2
        self.adrift = not anchored and len(self.adds_up) - len(right) > _MOST_SLIPS

    def findings(self) -> Iterator[Finding]:
        for word, (numeral, annotation) in self.rows:
            if not self.adds_up[word]:
                code, message = self._fault(word)
                grave = code != CANNOT_TELL and self.declared.keys() >= set(word.morphemes)
                yield (numeral.row.error if grave else numeral.row.warning)("TOKENS", code, message)
            elif not (word.stated or self.adrift) and (verdict := self._doubt(word, annotation)):
                yield numeral.row.warning("TOKENS", *verdict)

    def _fault(self, word: Phrase) -> tuple[str, str]:
        terms = word.terms(self.values)
        unsure = [m for m in dict.fromkeys(word.morphemes) if self.adrift or self._unsure(m, 0)]
        # A morpheme of this word alone would have taken any likely value that helps.
        if [self.uses[m] for m in unsure] not in ([], [1]):
            return self._cannot_tell(word, unsure)
        if len(terms) > MAX_TERMS:
            return self._cannot_tell(word, [])
        meant = self._meant(word)
        instead = f" but {meant[0]}, to judge by {self._cited(meant[1])}" if meant else ""
        return "wrong-sum", (
            f"{self._quoted(word)} ({', '.join(map(str, terms)) or 'no value'}) does not give "
            f"{word.number}{instead}; {_REMEDY}, or declare a value in etc/values.csv"
        )

    def _doubt(self, word: Phrase, annotation: Annotation) -> tuple[str, str] | None:
        # A value that rests on this word alone proves nothing about it.
        circular = [m for m in word.morphemes if self.confirmed[m] == 1 and self._unsure(m, 1)]
        terms = word.terms(self.values)
        as_glossed = word.terms(self.inventory.glossed) == (word.number,)
        excused = as_glossed or self.variants[word.number] > 1 or len(circular) > 1
        model = None if excused else self._unlike(word)
        if circular and not model:
            return self._cannot_tell(word, circular) if len(word.morphemes) > 1 else None
        if word not in self.formulas.licensed and (meant := self._meant(word)):
            other, near = meant
            # The same morphemes can make 13 and 30, told apart by their sounds. Beyond the list,
            # it is not known how the language tells them apart.
            if twin := self.row_of.get((other, word.morphemes)):
                told_apart = twin[1].sounds(Level.SURFACE) != annotation.sounds(Level.SURFACE)
            else:
                told_apart = other > self.highest and word.number == sum(terms)
            if not told_apart:
                return "series-break", (
                    f"{self._quoted(word)} would be {other}, not {word.number}, "
                    f"to judge by {self._cited(near)}; {_REMEDY}"
                )
        return model and (
            "series-break",
            f"{self._quoted(word)} is built unlike the rest of its series, such as "
            f"{self._cited(model)}; check the order of its morphemes, and that none is missing",
        )

    def _meant(self, word: Phrase) -> tuple[Value, Phrase] | None:
        """What the word would mean in a series of its shape, and the member that is most alike."""
        terms = self.formulas.terms[word]
        known = self.formulas.series[self.formulas.shapes[word]]
        long = [series for series in known if len(series.words) >= WORDS_OF_A_SERIES]
        numbers = [series.applied_to(terms).value for series in long]
        if len(terms) > 1 and word.number not in numbers:
            for series, number in zip(long, numbers, strict=True):
                others = {member: self.formulas.terms[member] for member in series.words}
                near = [member for member in others if sum(map(ne, others[member], terms)) <= 1]
                if len(near) >= WORDS_OF_A_SERIES:
                    return number, near[0]
        return None

    def _unlike(self, word: Phrase) -> Phrase | None:
        """A word of the same decade, if this one alone is built otherwise."""
        number, own = word.number, self.formulas.shapes[word]
        usual, members = max(self.decades[number // 10].items(), key=lambda item: len(item[1]))
        if own == usual or number % 10 == 0 or (number <= 20 and not is_odd(number)):
            return None
        terms, full = self.formulas.terms, len(members) >= _NEARLY_ALL_OF_A_DECADE
        shares = Counter(own) <= Counter(usual)
        if terms[word] == (number,):
            # The first numbers after the base are often words of their own.
            inside = members[0].number < number < members[-1].number or (full and number > 20)
            odd = inside and len(members) >= _MOST_OF_A_DECADE and not shares
        else:
            # The same morphemes in another order, or without a linker.
            alone = all(len(s.words) < WORDS_OF_A_SERIES for s in self.formulas.series[own])
            odd = full and shares and alone and len(terms[word]) == len(terms[members[0]])
        return min(members, key=lambda member: abs(member.number - number)) if odd else None

    def _unsure(self, morpheme: Key, own_uses: int) -> bool:
        """One other word is evidence enough for a linker, or if it is the morpheme on its own."""
        value = self.values[morpheme]
        if morpheme in self.declared or value == self.inventory.glossed.get(morpheme, 0):
            return False
        direct = value is None or (value, (morpheme,)) in self.row_of
        # Bound forms that are known by their sounds alone are often homonyms.
        needed = 1 if direct else 4 if isinstance(morpheme, tuple) else 2
        return self.confirmed[morpheme] - own_uses < needed

    def _cannot_tell(self, word: Phrase, unsure: Sequence[Key]) -> tuple[str, str]:
        reason = "nothing else in the language is built like it, so read it yourself"
        if names := ", ".join(f"'{self._name(m)}'" for m in dict.fromkeys(unsure)):
            reason = f"too few other words show the value of {names}; declare it in etc/values.csv"
        return CANNOT_TELL, f"cannot tell whether {self._quoted(word)} is {word.number}: {reason}"

    def _name(self, morpheme: Key) -> str:
        return self.inventory.names[morpheme]

    def _quoted(self, word: Phrase) -> str:
        return "'" + " ".join(map(self._name, word.morphemes)) + "'"

    def _cited(self, word: Phrase) -> str:
        return f"{self._quoted(word)} for {word.number} on line {self.row_of[word[:2]][0].row.line}"
