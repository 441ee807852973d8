"""The values that a user declares in etc/values.csv."""

import re
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from numerals.annotation import Corpus, Language, Row
from numerals.annotation.numbers import read_number
from numerals.arithmetic.readings import Value
from numerals.arithmetic.values import Morpheme, Values
from numerals.checks.suggest import did_you_mean
from numerals.errors import Finding
from numerals.text import loosely, nfc


class Declarations:
    """`findings` gathers the rows that could not be used."""

    def __init__(self, corpus: Corpus) -> None:
        self.findings: list[Finding] = []
        self._by_language: dict[str, list[tuple[Row, Value | None]]] = defaultdict(list)
        known = {loosely(name) for one in corpus.languages or () for name in (one.id, one.name)}
        for row in corpus.values:
            if known and row["DOCULECT"] and loosely(row["DOCULECT"]) not in known:
                message = f"unknown language '{row['DOCULECT']}'; write its ID from languages.csv"
                self.findings.append(row.warning("DOCULECT", "unused-value", message))
            try:
                self._by_language[loosely(row["DOCULECT"])].append((row, _value(row["VALUE"])))
            except ValueError:
                message = (
                    f"'{row['VALUE']}' is no value; write a number, 'half', 1/4, "
                    "or 'none' for a morpheme that adds nothing"
                )
                self.findings.append(row.error("VALUE", "bad-value", message))

    def of(self, language: Language, names: Mapping[Morpheme, str]) -> Values:
        """A row that names no language holds for each language that has its morpheme."""
        declared: dict[Morpheme, Value | None] = {}
        for key in dict.fromkeys(("", loosely(language.name), loosely(language.id))):
            for row, value in self._by_language.get(key, ()):
                wanted = row["COGID"] or nfc(row["MORPHEME"])
                by_id = [m for m in names if str(m) == wanted]
                by_name = [m for m, name in names.items() if name == wanted]
                meant = by_id if row["COGID"] else by_name or by_id
                declared.update(dict.fromkeys(meant, value))
                if key and names and not meant:
                    hint = did_you_mean(wanted, names.values())
                    message = f"{language.id} has no morpheme '{wanted}'; {hint}remove this row"
                    column = "COGID" if row["COGID"] else "MORPHEME"
                    self.findings.append(row.warning(column, "unused-value", message))
        return declared


def _value(text: str) -> Value | None:
    # Spreadsheets take 1/2 for a date, so a half has other spellings.
    text = text.casefold()
    if text in ("none", "-"):
        return None
    if text in ("half", "½", "0.5", "0,5"):
        return Fraction(1, 2)
    if re.fullmatch(r"[1-9]\d?/[1-9]\d?", text):
        return Fraction(text)
    if (number := read_number(text)) is None:
        raise ValueError(text)
    return number or None
