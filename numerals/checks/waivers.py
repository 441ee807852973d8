"""Findings that the user has read and accepted, in etc/waivers.csv."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass

from numerals.annotation import Corpus, Language, Row
from numerals.annotation.numbers import NumberRanges, read_number
from numerals.checks.codes import UNUSABLE, WAIVABLE
from numerals.checks.suggest import did_you_mean
from numerals.errors import Finding, InputError
from numerals.text import loosely, nfc


@dataclass(frozen=True)
class _Waiver:
    row: Row
    numbers: Container[object] | None


class Waivers:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._faults: list[Finding] = []
        self._used: set[Row] = set()
        self._waivers: dict[tuple[str, str], list[_Waiver]] = defaultdict(list)
        for row in corpus.waivers:
            if fault := _fault(row):
                self._faults.append(row.error(fault[0], "bad-waiver", fault[1]))
            else:
                key = row["CODE"].casefold(), loosely(row["DOCULECT"])
                self._waivers[key].append(_Waiver(row, _numbers(row["NUMBER"])))

    def cover(self, code: str, language: Language, number: int | None, message: str = "") -> bool:
        """An empty cell covers any language, number or item; items stand quoted in the message."""
        rows = {
            waiver.row
            for name in {"", *language.aliases}
            for waiver in self._waivers.get((code, name), ())
            if waiver.numbers is None or number in waiver.numbers
            if not waiver.row["ITEM"] or f"'{nfc(waiver.row['ITEM'])}'" in nfc(message)
        }
        self._used |= rows
        return bool(rows)

    def applied_to(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """The findings that no waiver covers, and those about the waivers themselves."""
        owners = {
            numeral.row.place: (system.language, numeral.number)
            for system in (self._corpus.systems if self._waivers else ())
            for numeral in system.numerals
        }

        def is_open(finding: Finding) -> bool:
            language, number = owners.get(finding.place, (Language(""), None))
            return not self.cover(finding.code, language, number, finding.message)

        yield from filter(is_open, findings)
        yield from self._faults
        yield from filter(is_open, list(self._unused()))

    def _unused(self) -> Iterator[Finding]:
        """One file of a dataset may be checked alone, so waivers for the others do not count."""
        corpus = self._corpus
        present = {name for system in corpus.systems for name in system.language.aliases}
        declared = {name for language in corpus.languages or () for name in language.aliases}
        for (code, name), waivers in self._waivers.items():
            if code != "unused-waiver" and (
                name in present or (name and declared and name not in declared)
            ):
                for waiver in waivers:
                    if waiver.row not in self._used:
                        message = (
                            "silences no finding; remove it, or correct its language or number"
                        )
                        yield waiver.row.warning("CODE", "unused-waiver", message)


def _fault(row: Row) -> tuple[str, str] | None:
    code = row["CODE"].casefold()
    if code in UNUSABLE:
        return "CODE", f"'{code}' leaves a row unusable and cannot be waived; correct the row"
    if code not in WAIVABLE:
        hint = did_you_mean(code, WAIVABLE)
        return "CODE", f"'{row['CODE']}' is no code; {hint}copy it from the finding"
    if not row["REASON"]:
        return "REASON", "a waiver needs a reason; say why the data is right"
    try:
        _numbers(row["NUMBER"])
    except InputError as error:
        return "NUMBER", str(error)
    return None


def _numbers(cell: str) -> Container[object] | None:
    if not cell:
        return None
    number = None if "," in cell else read_number(cell)
    return NumberRanges.parse(cell) if number is None else {number}
