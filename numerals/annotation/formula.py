"""The arithmetic of a number word, as a small tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

Operator: TypeAlias = Literal["+", "-", "*"]
# A whole value is always an `int`; the fraction in use is the half of "half hundred".
Value: TypeAlias = int | Fraction
HALF = Fraction(1, 2)
OPERATION_NAMES = {"+": "addition", "*": "multiplication", "-": "subtraction"}


def simplified(value: Value) -> Value:
    return value.numerator if value.denominator == 1 else value


@dataclass(frozen=True, slots=True)
class Term:
    """A number that one morpheme says, or that the word implies without saying it."""

    value: Value
    spoken: bool = True

    @property
    def parts(self) -> tuple[Value, ...]:
        return (self.value,) if self.spoken else ()

    def terms(self) -> Iterator["Term"]:
        yield self

    def __str__(self) -> str:
        return str(self.value) if self.spoken else f"[{self.value}]"


@dataclass(frozen=True, slots=True)
class Operation:
    """`head` is the base of a product, the larger side of a sum, or what is subtracted from."""

    operator: Operator
    head: "Formula"
    other: "Formula"
    head_first: bool = True

    @property
    def value(self) -> Value:
        head, other = self.head.value, self.other.value
        if self.operator == "*":
            return simplified(head * other)
        return simplified(head + other if self.operator == "+" else head - other)

    @property
    def operands(self) -> tuple["Formula", "Formula"]:
        """Both sides, in the order spoken."""
        return (self.head, self.other) if self.head_first else (self.other, self.head)

    def with_operands(self, first: "Formula", second: "Formula") -> "Operation":
        head, other = (first, second) if self.head_first else (second, first)
        return Operation(self.operator, head, other, self.head_first)

    @property
    def parts(self) -> tuple[Value, ...]:
        """The numbers that are said, in order: one for each morpheme with a value."""
        return tuple([term.value for term in self.terms() if term.spoken])

    def terms(self) -> Iterator[Term]:
        for operand in self.operands:
            yield from operand.terms()

    def __str__(self) -> str:
        if self.operator == "*":
            return "*".join(map(_enclosed, self.operands))
        if self.operator == "-":
            taken = f"-{_enclosed(self.other)}"
            return f"{self.head}{taken}" if self.head_first else f"{taken}+{_summand(self.head)}"
        first, second = self.operands
        return f"{first}+{_summand(second)}"


Formula: TypeAlias = Term | Operation


def _enclosed(formula: Formula) -> str:
    loose = isinstance(formula, Operation) and formula.operator != "*"
    return f"({formula})" if loose else str(formula)


def _summand(formula: Formula) -> str:
    text = str(formula)
    return f"({text})" if text.startswith("-") else text


def operations(formula: Formula) -> Iterator[Operation]:
    """All operations, the outermost first. "One hundred" multiplies nothing."""
    if isinstance(formula, Operation):
        if is_compound(formula):
            yield formula
        yield from operations(formula.head)
        yield from operations(formula.other)


def is_compound(formula: Formula) -> bool:
    return isinstance(formula, Operation) and (formula.operator, formula.other.value) != ("*", 1)


def overcounts(operation: Operation) -> bool:
    """Whether it counts towards the next round number: 29 as nine of the third ten."""
    head = operation.head
    return (
        operation.operator == "+"
        and isinstance(head, Operation)
        and head.operator == "-"
        and not head.other.parts
        and head.other.value > operation.other.value
    )
