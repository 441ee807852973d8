"""The attested compounds of a list, and which of them a missing number could be built like."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from numerals.annotation import Sounds
from numerals.annotation.formula import Formula, Operation, is_compound, overcounts
from numerals.phonology.classes import kin
from numerals.phonology.sequences import likeness
from numerals.prediction.splicing import Pieces, SplicedWord, operand_spans, sounds_of

TOWARDS = ">"

# How much a pattern counts, against one that differs from the missing word in its head alone.
TEEN = 0.3
OTHER_SIZE = 0.1
OTHER_UNIT = 0.03
SAME_HEAD = 0.3
NEW_WAY = 2.0
SAME_START = 0.5
STACKED = 0.1
NEARNESS = 0.3
# An operand that is less like its own word than this may be a misreading.
CLEAR = 0.6
NEIGHBOURS = 20


class Operand(NamedTuple):
    """`free` is the own word of the number that is most like the form that it has here."""

    formula: Formula
    span: slice
    pieces: Pieces
    free: Sounds
    likeness: float
    value: int
    heard: bool


@dataclass(frozen=True, eq=False)
class Pattern:
    """An attested compound. Where it counts towards a round number, that number is its head."""

    word: SplicedWord
    number: int
    formula: Operation
    operator: str
    head: Operand
    other: Operand

    @classmethod
    def of(
        cls, word: SplicedWord, attested: Mapping[int, Sequence[SplicedWord]]
    ) -> "Pattern | None":
        formula = word.formula
        if not isinstance(formula, Operation) or not is_compound(formula):
            return None
        head, operator = formula.head, str(formula.operator)
        if overcounts(formula) and isinstance(head, Operation):
            head, operator = head.head, TOWARDS
        step = 1 if formula.head_first else -1
        spoken = (head, formula.other)[::step]
        citations = [attested.get(operand.value, ()) for operand in spoken]
        spans = operand_spans(word, len(spoken[0].parts), citations)
        if spans is None:
            return None
        operands = []
        for operand, span, words in zip(spoken, spans, citations, strict=True):
            bound = sounds_of(word.pieces[span])
            scored = [(_likeness_of_classes(own.sounds, bound), own.sounds) for own in words]
            score, free = max(scored, default=(1.0, bound))
            operands.append(
                Operand(operand, span, word.pieces[span], free, score, operand.value, bool(bound))
            )
        return cls(word, formula.value, formula, operator, *operands[::step])

    @property
    def link(self) -> slice:
        first, second = (self.head, self.other)[:: 1 if self.formula.head_first else -1]
        return slice(first.span.stop, second.span.start)

    @property
    def is_clear_sum(self) -> bool:
        return self.operator == "+" and min(self.head.likeness, self.other.likeness) >= CLEAR

    def formula_with(self, head: Formula, other: Formula) -> Formula:
        if self.operator == TOWARDS and isinstance(self.formula.head, Operation):
            head = replace(self.formula.head, head=head)
        return replace(self.formula, head=head, other=other)


class Analogy(NamedTuple):
    """A pattern, and the numbers to put in the place of its operands."""

    weight: float
    pattern: Pattern
    head: int
    other: int


class Patterns:
    def __init__(self, attested: Mapping[int, Sequence[SplicedWord]]) -> None:
        self._attested = attested
        words = (word for found in attested.values() for word in found)
        self.all = [pattern for word in words if (pattern := Pattern.of(word, attested))]
        self.by_head: dict[int, list[Pattern]] = defaultdict(list)
        self._sums: dict[SplicedWord, int] = {}
        self._series: dict[int, list[Pattern]] = {}
        self._edge_parts = {
            (number, inner): {part for word in words for part in word.formula.parts[inner:][:1]}
            for number, words in attested.items()
            for inner in (0, -1)
        }
        self._by_ending: dict[tuple[int, int], list[Pattern]] = defaultdict(list)
        for pattern in self.all:
            for size in (10, 100):
                self._by_ending[size, pattern.number % size].append(pattern)
            self.by_head[pattern.head.value].append(pattern)
            if pattern.operator == "+":
                self._series.setdefault(pattern.head.value, []).append(pattern)
            if pattern.is_clear_sum:
                self._sums[pattern.word] = pattern.head.value
        self._stacked = {n for n, words in attested.items() if all(map(self.is_sum, words))}
        self.steps = self._steps()
        self._new_ways = self._heads_with_new_ways()

    def is_sum(self, word: SplicedWord) -> bool:
        return word in self._sums

    def analogies(self, number: int) -> list[Analogy]:
        """The ways to build a number, the best first, whether or not its parts are known."""
        steps = [step for step in self.steps if step <= number]
        # Past a hundred, only what divides it is still counted in.
        steps = [step for step in steps if steps[-1] < 100 or steps[-1] % step == 0]
        whole = max((step for step in steps if number % step == 0), default=1)
        heads = {number - number % step: step for step in steps if step > whole}
        sums = [(step, head) for head, step in heads.items() if self._continues(head, number)]
        if len(sums) > 1:
            # 245 is 200 and 45, unless the list has a word for 240 to go on from.
            widest = min(head for _, head in sums)
            sums = [(s, head) for s, head in sums if head == widest or head in self._attested]
        found = [
            Analogy(self._weight(pattern, number, head, other), pattern, head, other)
            for pattern in self._near(number)
            if sums or pattern.operator != "+"
            for head, other in self._operands(pattern, number, sums)
            if (pattern.head.heard or head == pattern.head.value)
            and (pattern.other.heard or other == pattern.other.value)
        ]
        found.sort(key=lambda analogy: -analogy.weight)
        if found and found[0].pattern.operator in ("-", TOWARDS):
            # Where the list counts back for this unit, the sums of other units say nothing.
            return [analogy for analogy in found if analogy.other == analogy.pattern.other.value]
        return found

    def _near(self, number: int) -> Iterable[Pattern]:
        """In a long list, only the neighbours of a number and those that end like it."""
        if len(self.all) <= 4 * NEIGHBOURS:
            return self.all
        near = []
        for patterns in (self.all, *(self._by_ending[size, number % size] for size in (10, 100))):
            middle = bisect(patterns, number, key=lambda pattern: pattern.number)
            near += patterns[max(middle - NEIGHBOURS, 0) : middle + NEIGHBOURS]
        return dict.fromkeys(near)

    def _steps(self) -> list[int]:
        """The numbers after which the count starts again."""
        sums = [pattern for pattern in self.all if pattern.operator == "+"]
        multiplied = {pattern.head.value for pattern in self.all if pattern.operator == "*"}
        powers = {10**power for power in range(1, 19)}
        steps: list[int] = []
        for step in sorted({p.head.value for p in sums} - {0, 1} | multiplied - {0, 1} | powers):
            below = max((smaller for smaller in steps if step % smaller == 0), default=1)
            filled = any(p.head.value % step == 0 and below <= p.other.value < step for p in sums)
            # One misread word must not make a base: most sums just above it have to bear it out.
            above = [p.head.value % step == 0 for p in sums if step < p.number < 2 * step]
            if 2 * sum(above) < len(above) and step < 100:
                continue
            if step in powers:
                counts = filled or step in multiplied or step in self._attested
            else:
                counts = (filled or step in multiplied) and len(self.by_head[step]) > 1
            if counts:
                steps.append(step)
        return steps

    def _heads_with_new_ways(self) -> set[int]:
        """The heads whose sums are joined otherwise than in the longest series below them."""
        heads: set[int] = set()
        usual: list[tuple[bool, Sounds]] = []
        for head, series in sorted(self._series.items()):
            joints = [(p.formula.head_first, sounds_of(p.word.pieces[p.link])) for p in series]
            if set(joints).isdisjoint(usual) and any(pattern.is_clear_sum for pattern in series):
                heads.add(head)
            if 2 * len(joints) > len(usual):
                usual = joints
        return heads

    def _continues(self, head: int, number: int) -> bool:
        """Whether no round number between the two starts a count of its own."""
        between = {number - number % step for step in self.steps}
        return all(
            any(self._sums.get(word) == head for word in self._attested[round_number])
            for round_number in between
            if head < round_number < number and round_number in self._attested
        )

    def _operands(
        self, pattern: Pattern, number: int, sums: Sequence[tuple[int, int]]
    ) -> Iterator[tuple[int, int]]:
        old_head, old_other = pattern.head.value, pattern.other.value
        if pattern.operator == "+":
            for step, head in sums:
                if old_other < step and (
                    old_head % step == 0 or step >= 100 or old_head >= 10 <= step
                ):
                    yield head, number - head
        elif pattern.operator == "*":
            for base in self.steps:
                factor, rest = divmod(number, base)
                limit = {100: 10}.get(base, min(base, 1000))
                if not rest and 1 < factor < limit and (base == old_head or base >= 100):
                    yield base, factor
        else:
            distance = old_head - pattern.number
            steps = [s for s in self.steps if s > distance and old_head % s == 0]
            if steps and (number + distance) % steps[0] == 0:
                yield number + distance, old_other

    def _weight(self, pattern: Pattern, number: int, head: int, other: int) -> float:
        old_head = pattern.head.value
        weight: float = (min(number, pattern.number) / max(number, pattern.number, 1)) ** NEARNESS
        if pattern.operator in "+*" and len(str(head)) != len(str(old_head)):
            weight *= OTHER_SIZE
        if pattern.operator != "+":
            return weight
        if (head == 10) != (old_head == 10):
            weight *= TEEN
        if other != pattern.other.value:
            weight *= self._weight_of_other_unit(pattern, head, other)
        # After "twenty and ten", most languages go on with "twenty and eleven".
        return weight * STACKED if head != old_head and head in self._stacked else weight

    def _weight_of_other_unit(self, pattern: Pattern, head: int, other: int) -> float:
        if pattern.other.likeness < CLEAR:
            return OTHER_UNIT * OTHER_SIZE
        old_head = pattern.head.value
        series = self._series[old_head]
        if (
            old_head in self._new_ways
            and max((h for h in self._series if h <= head), default=None) == old_head
            and all(p.other.value != other for p in series)
        ):
            return NEW_WAY / len(series)
        # What meets the head may be the old unit all the same: "one" in "one-teen".
        inner = 0 if pattern.formula.head_first else -1
        if pattern.other.value in self._edge_parts.get((other, inner), ()):
            return SAME_START
        return SAME_HEAD / len(series) if head == old_head else OTHER_UNIT


def _likeness_of_classes(free: Sounds, bound: Sounds) -> float:
    if free == bound:
        return 1.0
    one, other = ([kin(sound).narrow for sound in sounds] for sounds in (free, bound))
    return likeness(one, other)
