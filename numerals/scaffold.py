"""Starting a dataset of one's own."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

from numerals.annotation.numbers import NumberRanges, english_name
from numerals.errors import InputError
from numerals.io.locate import is_word_table_name
from numerals.io.output import staging_folder, write_table
from numerals.limits import MAX_NUMBER, MAX_SHEET_NUMBERS
from numerals.text import loosely, nfc, only_ascii

SHEET_KINDS = ("tsv", "xlsx")
_SHEET = (
    "ID",
    "DOCULECT",
    "CONCEPT",
    "NUMBER",
    "FORM",
    "TOKENS",
    "MORPHEMES",
    "COGIDS",
    "SOURCE",
    "NOTE",
)
_LANGUAGES = (
    "ID",
    "Name",
    "Glottocode",
    "Family",
    "Macroarea",
    "Latitude",
    "Longitude",
    "Base",
    "Sources",
)
_MODULE = """from pathlib import Path

from numerals.dataset import Dataset as NumeralsDataset


class Dataset(NumeralsDataset):
    dir = Path(__file__).parent
    id = "{id}"
"""
_BIBLIOGRAPHY = "% A BibTeX entry for each key that the SOURCE column cites.\n"


def init(
    folder: str | os.PathLike[str],
    languages: str | Sequence[str] = (),
    *,
    numbers: str = "1-40",
    sheet: str = "tsv",
) -> list[Path]:
    """Write a dataset folder with a sheet to fill in for each language; return the files.

    Without `languages`, the one language is called after the folder. No file is ever replaced.
    """
    folder = Path(folder)
    if sheet not in SHEET_KINDS:
        raise InputError(f"'{sheet}' is no kind of sheet; choose {' or '.join(SHEET_KINDS)}")
    if folder.exists() and not folder.is_dir():
        raise InputError("is a file; name a folder", folder)
    title = folder.resolve().name
    names = _by_id([languages] if isinstance(languages, str) else languages or [title])
    listed = _listed(numbers)
    with staging_folder(folder) as staging:
        _write(staging, title, names, listed, sheet)
        files = sorted(path.relative_to(staging) for path in staging.rglob("*") if path.is_file())
        for file in files:
            if os.path.lexists(folder / file):
                raise InputError("exists already; start the dataset in a new folder", folder / file)
        for file in files:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (staging / file).replace(folder / file)
    return [folder / file for file in files]


def _by_id(names: Sequence[str]) -> dict[str, str]:
    by_id = {re.sub(r"[^\w-]+", "_", nfc(name)).strip("_-"): name for name in names}
    if len(set(map(loosely, by_id))) < len(names) or not all(map(is_word_table_name, by_id)):
        raise InputError(
            f"cannot name a sheet after each of {list(names)}; give other names with --language"
        )
    return by_id


def _listed(numbers: str) -> list[int]:
    ranges = NumberRanges.parse(numbers).ranges
    if max(span.stop for span in ranges) - 1 > MAX_NUMBER:
        raise InputError(f"numbers go up to {MAX_NUMBER:,}")
    if sum(map(len, ranges)) > MAX_SHEET_NUMBERS:
        raise InputError(f"a sheet has {MAX_SHEET_NUMBERS:,} numbers at most; write 1-100,200,1000")
    return sorted({number for span in ranges for number in span})


def _write(root: Path, title: str, names: dict[str, str], numbers: list[int], sheet: str) -> None:
    identifier = re.sub(r"\W+", "_", only_ascii(title)).strip("_").lower() or "dataset"
    metadata = {"id": identifier, "title": title, "description": "", "license": "", "citation": ""}
    for language in names:
        rows = [(row, language, english_name(n), n) for row, n in enumerate(numbers, 1)]
        _table(root / "raw" / f"{language}.{sheet}", _SHEET, rows)
    _table(root / "etc" / "languages.csv", _LANGUAGES, list(names.items()))
    _table(root / "etc" / "values.csv", ("DOCULECT", "MORPHEME", "VALUE", "NOTE"), [])
    _table(root / "etc" / "waivers.csv", ("CODE", "DOCULECT", "NUMBER", "ITEM", "REASON"), [])
    texts = {
        "etc/sources.bib": _BIBLIOGRAPHY,
        "metadata.json": json.dumps(metadata, indent=4, ensure_ascii=False) + "\n",
        f"cldfbench_{identifier}.py": _MODULE.format(id=identifier),
    }
    for name, text in texts.items():
        (root / name).write_text(text, encoding="utf-8")


def _table(path: Path, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    write_table(path, columns, [[*row, *[""] * (len(columns) - len(row))] for row in rows])
