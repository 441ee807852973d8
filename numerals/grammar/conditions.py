"""What a choice between forms may depend on, and the learning of such choices from examples."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple


class Context(NamedTuple):
    """The operands of one word. The head of a product is its base, and has no word."""

    head: int
    other: int
    head_word: str
    other_word: str
    vowels: frozenset[str]


def last_part(number: int) -> int:
    """What a number ends in: a unit, a teen, a ten, or 0 after whole hundreds."""
    rest = number % 100
    return rest if rest < 20 else rest % 10 or rest


def first_part(number: int) -> int:
    size: int = 10 ** (len(str(number)) - 1)
    return number if number < 20 else number - number % size


class Feature(NamedTuple):
    """`wording` has places for the operands, a value, and "ends in", which is "is" for a unit."""

    of: Callable[[Context, Any], bool]
    values: Callable[[Context], Iterable[Any]]
    wording: str


def _equal(value: Callable[[Context], Hashable], wording: str) -> Feature:
    return Feature(lambda c, v: value(c) == v, lambda c: [value(c)], wording)


def _whether(test: Callable[[Context], bool], wording: str) -> Feature:
    return Feature(lambda c, _: test(c), lambda c: [None] * test(c), wording)


def _one_of(test: Callable[[Context, int], bool], values: Sequence[int], wording: str) -> Feature:
    return Feature(test, lambda c: [v for v in values if test(c, v)], wording)


_SIZES = (100, 10, 1000, 20, 10_000, 100_000, 11)

FEATURES = {
    "always": _whether(lambda c: True, ""),
    "unit": _equal(lambda c: last_part(c.other), "{other} {ends_in} {value}"),
    "other": _equal(lambda c: c.other, "{other} is {value}"),
    "below": _one_of(lambda c, v: c.other < v, _SIZES, "{other} is below {value}"),
    "from": _one_of(lambda c, v: c.other >= v, _SIZES, "{other} is {value} or more"),
    "head": _equal(lambda c: c.head, "{head} is {value}"),
    "head from": Feature(lambda c, v: c.head >= v, lambda c: [c.head], "{head} is {value} or more"),
    "round": _whether(lambda c: first_part(c.other) == c.other, "{other} is a simple number"),
    "compound": _whether(lambda c: first_part(c.other) < c.other, "{other} is a compound"),
    "tail": _one_of(
        lambda c, v: 0 < c.other % 100 < v, (20, 11, 10), "{other} ends in a number below {value}"
    ),
    "few": _whether(lambda c: 1 < last_part(c.other) < 5, "{other} {ends_in} 2, 3 or 4"),
    "tens": _whether(lambda c: last_part(c.other) > 19, "{other} ends in a round ten"),
    "vowel first": _whether(lambda c: c.other_word[:1] in c.vowels, "{other} starts with a vowel"),
    "first": _equal(lambda c: c.other_word[:1], "{other} starts with {value}"),
    "last": _equal(lambda c: c.other_word[-1:], "{other} ends in {value}"),
}
# What a second condition must put right to be worth stating.
_PAIR_COST = 1.5


class Condition(NamedTuple):
    feature: str
    value: Any = None


class Clause(NamedTuple):
    """`support` counts the examples that need it."""

    conditions: tuple[Condition, ...]
    outcome: Any
    support: int

    def holds(self, context: Context) -> bool:
        """A clause has one condition, or two."""
        feature, value = self.conditions[0]
        if not FEATURES[feature].of(context, value):
            return False
        feature, value = self.conditions[-1]
        return FEATURES[feature].of(context, value)


class Examples:
    """Contexts, indexed by the conditions that they meet. A set of examples is a bit mask."""

    def __init__(self, contexts: Sequence[Context]) -> None:
        self._contexts = contexts
        self._has_one_head = len({context.head for context in contexts}) == 1
        self._meeting: dict[Condition, int] = {}

    def clauses(
        self,
        outcomes: Sequence[Hashable],
        default: Hashable,
        fits: Callable[[Any, Context], bool],
        preferred: Sequence[str],
    ) -> tuple[Clause, ...]:
        """A decision list: the first clause that holds and fits is chosen, or else the default.

        Each clause must put more examples right than wrong. The `preferred` features win a tie,
        and only they can rest on a single example.
        """
        right = _mask([outcome == default for outcome in outcomes])
        others = Counter(outcome for outcome in outcomes if outcome != default)
        clauses = []
        for outcome in [*(outcome for outcome, _ in others.most_common()), default]:
            wanted = _mask([found == outcome for found in outcomes])
            untried = wanted & ~right
            fitting = untried and _mask([fits(outcome, context) for context in self._contexts])
            while untried:
                seed = untried.bit_length() - 1
                to_mend, to_keep = wanted & ~right, right & ~wanted & fitting
                conditions, covered = self._best(seed, to_mend, to_keep, preferred)
                if conditions:
                    clauses.append(Clause(conditions, outcome, (covered & to_mend).bit_count()))
                    right = right & ~(covered & fitting) | covered & wanted
                untried &= ~(covered | 1 << seed)
        return tuple(reversed(clauses))

    def _best(
        self, seed: int, to_mend: int, to_keep: int, preferred: Sequence[str]
    ) -> tuple[tuple[Condition, ...], int]:
        """The one or two conditions of the seed that do most good, and the examples they cover."""
        names = dict.fromkeys([*preferred, *FEATURES]) if to_mend.bit_count() > 1 else preferred
        context = self._contexts[seed]
        met = [Condition(name, value) for name in names for value in FEATURES[name].values(context)]
        masks = dict(zip(met, map(self._examples_of, met), strict=True))
        best: tuple[tuple[Condition, ...], int] = (), 0
        most = 0.0
        for size, cost in ((1, 0), (2, _PAIR_COST)):
            if most >= to_mend.bit_count() - cost:
                break
            for conditions in combinations(met, size):
                covered = masks[conditions[0]] & masks[conditions[-1]]
                gain = (covered & to_mend).bit_count() - (covered & to_keep).bit_count()
                # With one head, a word against a general change is likelier an exception.
                gain += self._has_one_head and gain > 1 and conditions == (Condition("always"),)
                if gain - cost > most and (gain > 1 or conditions[0].feature in preferred):
                    best, most = (conditions, covered), gain - cost
        return best

    def _examples_of(self, condition: Condition) -> int:
        if condition not in self._meeting:
            test, value = FEATURES[condition.feature].of, condition.value
            self._meeting[condition] = _mask([test(context, value) for context in self._contexts])
        return self._meeting[condition]


def _mask(flags: Iterable[bool]) -> int:
    return sum([1 << index for index, flag in enumerate(flags) if flag])
