"""What a formula says about the build of its word."""

from collections.abc import Iterator

from numerals.grammar import Formula, Operation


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
