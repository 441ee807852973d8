"""The kinds of table, which are told by the name of their file."""

from pathlib import Path

from numerals.errors import InputError

TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx", ".txt")
OTHER_SPREADSHEETS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers")
UNSUPPORTED = "is a kind of spreadsheet that is not supported; save it as xlsx"


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def refuse_other_spreadsheets(path: Path) -> None:
    if path.suffix.lower() in OTHER_SPREADSHEETS:
        raise InputError(UNSUPPORTED, path)
