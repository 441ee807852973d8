"""Starting a dataset of one's own."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

from numerals.annotation.numbers import NumberRanges, english_name
from numerals.errors import InputError
from numerals.io.folder import add_files
from numerals.io.locate import is_word_table_name
from numerals.io.output import Rows, table_bytes
from numerals.limits import MAX_NUMBER, MAX_SHEET_NUMBERS
from numerals.text import loosely, nfc, only_ascii

SHEET_KINDS = ("tsv", "xlsx")
_SHEET = "ID,DOCULECT,CONCEPT,NUMBER,FORM,TOKENS,MORPHEMES,COGIDS,SOURCE,NOTE"
_LANGUAGES = "ID,Name,Glottocode,Family,Macroarea,Latitude,Longitude,Base,Sources"
_MODULE = """from pathlib import Path

from numerals.dataset import Dataset as NumeralsDataset


class Dataset(NumeralsDataset):
    dir = Path(__file__).parent
    id = "{id}"
"""
_CONTRIBUTORS = """# Contributors

Add a row for each person. The role Author puts a name in the citation on Zenodo.

| Name | Affiliation | ORCID | Role |
| --- | --- | --- | --- |
"""
_BIBLIOGRAPHY = "% A BibTeX entry for each key that the SOURCE column cites.\n"


def init(
    folder: str | os.PathLike[str],
    languages: str | Sequence[str] = (),
    *,
    numbers: str = "1-40",
    sheet: str = "tsv",
    license: str = "",
) -> list[Path]:
    """Write a dataset folder with a sheet to fill in for each language; return the files.

    Without `languages`, the one language is called after the folder. No file is ever replaced.
    """
    folder = Path(folder)
    if sheet not in SHEET_KINDS:
        raise InputError(f"'{sheet}' is no kind of sheet; choose {' or '.join(SHEET_KINDS)}")
    title = folder.resolve().name
    names = _by_id([languages] if isinstance(languages, str) else languages or [title])
    files = _files(title, names, _listed(numbers), sheet, license)
    # A repository may have these already. Backups are kept out of it, and so out of a release.
    for name, text in {"CONTRIBUTORS.md": _CONTRIBUTORS, ".gitignore": "*.bak\n"}.items():
        if not os.path.lexists(folder / name):
            files[name] = text.encode()
    add_files(folder, sorted(files.items()))
    return [folder / name for name in sorted(files)]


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


def _files(
    title: str, names: dict[str, str], numbers: list[int], sheet: str, license: str
) -> dict[str, bytes]:
    identifier = re.sub(r"\W+", "_", only_ascii(title)).strip("_").lower() or "dataset"
    metadata = {"id": identifier, "title": title, "description": ""}
    metadata |= {"license": license, "citation": ""}
    tables: dict[str, tuple[str, Rows]] = {
        "etc/languages.csv": (_LANGUAGES, names.items()),
        "etc/values.csv": ("DOCULECT,MORPHEME,VALUE,NOTE", []),
        "etc/waivers.csv": ("CODE,DOCULECT,NUMBER,ITEM,REASON", []),
    }
    for language in names:
        rows = [(row, language, english_name(n), n) for row, n in enumerate(numbers, 1)]
        tables[f"raw/{language}.{sheet}"] = _SHEET, rows
    texts = {
        "etc/sources.bib": _BIBLIOGRAPHY,
        "metadata.json": json.dumps(metadata, indent=4, ensure_ascii=False) + "\n",
        f"cldfbench_{identifier}.py": _MODULE.format(id=identifier),
    }
    files = {name: _table(name, *table) for name, table in tables.items()}
    return files | {name: text.encode() for name, text in texts.items()}


def _table(name: str, header: str, rows: Rows) -> bytes:
    columns = header.split(",")
    padded = ([*row, *[""] * (len(columns) - len(row))] for row in rows)
    return table_bytes(Path(name), columns, padded)
