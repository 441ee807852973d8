"""Do the morphemes of each word give its number, and in the way of its language?"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from numerals.annotation import Annotation, Corpus, Level, Numeral, Row
from numerals.annotation.formula import Formula, Operation, Value
from numerals.annotation.formula_text import formula_value, read_formula
from numerals.checks.codes import CANNOT_TELL
from numerals.checks.declared import unusable_values, unused_values
from numerals.checks.series import meant, unlike
from numerals.errors import Finding
from numerals.io.marks import Provenance, provenance_of, signatures
from numerals.learning.bracketing import MAX_TERMS
from numerals.learning.inventory import Key, Phrase
from numerals.learning.values import Interpretation, declared_values, interpret

_MOST_SLIPS = 2
_REMEDY = "correct the word or its number"


def formulas_give_their_number(corpus: Corpus) -> Iterator[Finding]:
    for numeral in corpus.numerals():
        formula = numeral.row["FORMULA"]
        if not formula or numeral.number is None:
            continue
        if (value := formula_value(formula)) != numeral.number:
            problem = "cannot be read" if value is None else f"gives {value}, not {numeral.number}"
            message = f"'{formula[:60]}' {problem}; write it like 1+3*10 or 4*[10], or clear it"
            yield numeral.row.warning("FORMULA", "bad-formula", message)


def words_add_up(corpus: Corpus) -> Iterator[Finding]:
    yield from unusable_values(corpus)
    for system in corpus.systems:
        rows = [
            (numeral, word, numeral.number)
            for numeral, word in system.annotated
            if numeral.number is not None and not _has_stale_ids(numeral.row)
        ]
        if rows and (system.values or any(len(word.morphs) > 1 for _, word, _ in rows)):
            words = [(number, word, _stated(numeral.row)) for numeral, word, number in rows]
            found = interpret(words, declared_values(system.values))
            yield from unused_values(system, found.inventory)
            yield from _Language([row[:2] for row in rows], found).findings()


def _has_stale_ids(row: Row) -> bool:
    """The IDs that the model gave a row say nothing about what the user has since made of it."""
    signed = signatures(row)
    return bool(signed.get("COGIDS")) and False in (signed.get("TOKENS"), signed.get("MORPHEMES"))


def _stated(row: Row) -> Formula | None:
    """The model's formula vouches for a word of its draft, and a sum for one that was corrected."""
    formula, signed = read_formula(row["FORMULA"]), signatures(row)
    if not signed.get("FORMULA"):
        return formula
    is_solved = provenance_of(row) == Provenance.CORRECTED and isinstance(formula, Operation)
    return formula if all(signed.values()) and ("TOKENS" in signed or is_solved) else None


class _Language:
    """What the words of one language say about each other. A verdict is a code and a message."""

    def __init__(self, rows: Sequence[tuple[Numeral, Annotation]], found: Interpretation) -> None:
        self.rows = list(zip(found.phrases, rows, strict=True))
        self.formulas, self.values = found.formulas, found.formulas.values
        self.declared, self.inventory = found.declared, found.inventory
        self.adds_up = {w: one.adds_up for w, one in zip(found.phrases, found.sums, strict=True)}
        self.row_of: dict[Hashable, tuple[Numeral, Annotation]] = {w[:2]: r for w, r in self.rows}
        right = [word for word, adds_up in self.adds_up.items() if adds_up]
        self.uses = Counter(m for word in self.adds_up for m in set(word.morphemes))
        self.confirmed = Counter(m for word in right for m in set(word.morphemes))
        self.variants = Counter(word.number for word in self.adds_up)
        self.highest = max(self.variants)
        self.decades: dict[int, list[Phrase]] = defaultdict(list)
        for word in self.formulas.terms:
            self.decades[word.number // 10].append(word)
        # Without the first words of a list, wrong values are likelier than many wrong words.
        first = self.variants.keys() & range(1, 6)
        anchored = self.declared or any(self.inventory.glossed.values()) or len(first) > 2
        self.adrift = not anchored and len(self.adds_up) - len(right) > _MOST_SLIPS

    def findings(self) -> Iterator[Finding]:
        for word, (numeral, annotation) in self.rows:
            row = numeral.row
            if self.adds_up[word]:
                if not (word.stated or self.adrift) and (verdict := self._doubt(word, annotation)):
                    yield row.warning("TOKENS", *verdict)
            # What the model wrote adds up, whatever the user's rows make of its morphemes.
            elif not (word.stated and signatures(row).get("COGIDS")):
                code, message = self._fault(word)
                grave = code != CANNOT_TELL and self.declared.keys() >= set(word.morphemes)
                yield (row.error if grave else row.warning)("TOKENS", code, message)

    def _fault(self, word: Phrase) -> tuple[str, str]:
        terms = self.formulas.terms[word]
        unsure = [m for m in dict.fromkeys(word.morphemes) if self.adrift or self._unsure(m, 0)]
        # A morpheme of this word alone would have taken any likely value that helps.
        if [self.uses[m] for m in unsure] not in ([], [1]):
            return self._cannot_tell(word, unsure)
        if len(terms) > MAX_TERMS:
            return self._cannot_tell(word, [])
        other = meant(word, self.formulas)
        instead = f" but {other[0]}, to judge by {self._cited(other[1])}" if other else ""
        return "wrong-sum", (
            f"{self._quoted(word)} ({', '.join(map(str, terms)) or 'no value'}) does not give "
            f"{word.number}{instead}; {_REMEDY}, or declare a value in etc/values.csv"
        )

    def _doubt(self, word: Phrase, annotation: Annotation) -> tuple[str, str] | None:
        # A value that rests on this word alone proves nothing about it.
        circular = [m for m in word.morphemes if self.confirmed[m] == 1 and self._unsure(m, 1)]
        as_glossed = word.terms(self.inventory.glossed) == (word.number,)
        excused = as_glossed or self.variants[word.number] > 1 or len(circular) > 1
        model = None if excused else unlike(word, self.decades[word.number // 10], self.formulas)
        if circular and not model:
            return self._cannot_tell(word, circular) if len(word.morphemes) > 1 else None
        other = word not in self.formulas.licensed and meant(word, self.formulas)
        if other and not self._is_told_apart(word, annotation, other[0]):
            return "series-break", (
                f"{self._quoted(word)} would be {other[0]}, not {word.number}, "
                f"to judge by {self._cited(other[1])}; {_REMEDY}"
            )
        return model and (
            "series-break",
            f"{self._quoted(word)} is built unlike the rest of its series, such as "
            f"{self._cited(model)}; check the order of its morphemes, and that none is missing",
        )

    def _is_told_apart(self, word: Phrase, annotation: Annotation, other: Value) -> bool:
        """The same morphemes can make 13 and 30, by their sounds; past the list, none can tell."""
        if twin := self.row_of.get((other, word.morphemes)):
            return twin[1].sounds(Level.SURFACE) != annotation.sounds(Level.SURFACE)
        return other > self.highest and word.number == sum(self.formulas.terms[word])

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
        if names := ", ".join(f"'{self.inventory.names[m]}'" for m in dict.fromkeys(unsure)):
            reason = f"too few other words show the value of {names}; declare it in etc/values.csv"
        return CANNOT_TELL, f"cannot tell whether {self._quoted(word)} is {word.number}: {reason}"

    def _quoted(self, word: Phrase) -> str:
        return "'" + " ".join([self.inventory.names[m] for m in word.morphemes]) + "'"

    def _cited(self, word: Phrase) -> str:
        return f"{self._quoted(word)} for {word.number} on line {self.row_of[word[:2]][0].row.line}"
