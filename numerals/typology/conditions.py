"""Choosing languages by any column: `base=quinary,binary`, `bases=20`, `confidence>=0.9`."""

import operator
import re
from dataclasses import dataclass

from numerals.errors import InputError
from numerals.text import loosely
from numerals.typology.columns import PARAMETERS, column_named, values_in
from numerals.typology.features import OPERATIONS, Features

_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


@dataclass(frozen=True)
class Condition:
    """A list meets it if any item does, and `!=` is the opposite of `=`."""

    column: str
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        if not (parts := re.fullmatch(r"([^<>!=]+)(<=|>=|!=|==?|<|>)(.*)", text)):
            raise InputError(f"'{text}' is no condition; write base=vigesimal or 'highest>=99'")
        condition = cls(column_named(parts[1]), parts[2].replace("==", "="), parts[3].strip())
        condition._check()
        return condition

    def holds(self, found: Features) -> bool:
        values = values_in(found, self.column)
        if compare := _COMPARISONS.get(self.sign):
            numbers = [value for value in values if isinstance(value, int | float)]
            if len(numbers) < len(values):
                raise InputError(f"{self.column} is no number; compare it with = or !=")
            return any(compare(number, float(self.value)) for number in numbers)
        # A name may have commas of its own.
        wanted = set(map(_key, [self.value, *self.value.split(",")]))
        return wanted.isdisjoint(map(_key, values or [""])) == (self.sign == "!=")

    def _check(self) -> None:
        if self.sign in _COMPARISONS and not isinstance(_key(self.value), float):
            raise InputError(f"'{self.value}' is no number; {self.sign} needs one, such as 0.9")
        codes = [*PARAMETERS[self.column].codes] if self.column in PARAMETERS else []
        codes = [*OPERATIONS, ""] if self.column == "operations" else codes
        for value in self.value.split(",") if codes else ():
            if _key(value) not in map(_key, codes) and not re.fullmatch(r"base \d+", value):
                listed = ", ".join(filter(None, codes))
                raise InputError(f"{self.column} is never '{value}'; choose from {listed}")


def _key(value: object) -> float | str:
    text = str(value).strip()
    return float(text) if re.fullmatch(r"-?\d*\.?\d+", text) else loosely(text)
