"""Finding the files that a PATH stands for, and telling their kind by their name."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from numerals.errors import Finding, InputError, Severity

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the sample inside the package; a checkout holds it at the top.
SAMPLE = _PACKAGE / "sample" if (_PACKAGE / "sample").is_dir() else _PACKAGE.parent
GENERATOR = {"dc:title": "numerals"}
_SIDE_TABLES = ("languages", "concepts", "parameters", "waivers", "values", "orthography")
_TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx", ".txt")
_OTHER_SPREADSHEETS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers")
_UNSUPPORTED = "is a kind of spreadsheet that is not supported; save it as xlsx"


@dataclass(frozen=True)
class Files:
    """Either `tables` or `cldf` holds the words; `etc` is the folder of what describes them.

    `unread` names the tables nearby that are passed over.
    """

    tables: tuple[Path, ...] = ()
    cldf: Path | None = None
    etc: Path | None = None
    root: Path | None = None
    unread: tuple[Finding, ...] = ()

    def side_table(self, name: str) -> Path | None:
        """`languages.csv` or the like, in any format of table."""
        tables = _tables(self.etc) if self.etc else ()
        found = [path for path in tables if path.stem.lower() == name]
        if len(found) > 1:
            raise InputError(f"stands beside {found[1].name}; keep one of them", found[0])
        return found[0] if found else None

    def orthographies(self) -> dict[str, Path]:
        """Profiles by language, as Lexibank keeps them; that for all languages has no name."""
        own = _tables(self.etc / "orthography") if self.etc else []
        shared = self.side_table("orthography")
        return {path.stem: path for path in own} | ({"": shared} if shared else {})

    @property
    def bibliography(self) -> Path | None:
        folders = [self.etc, self.root / "raw" if self.root else None]
        paths = (folder / "sources.bib" for folder in folders if folder)
        # A build without sources writes an empty file, perhaps beside its input.
        return next((path for path in paths if path.is_file() and path.stat().st_size), None)


def locate(path: Path) -> Files:
    if not path.exists():
        raise InputError("no such file or folder", path)
    if not path.is_dir():
        if path.suffix.lower() == ".json":
            return _compiled(path)
        return replace(surroundings(path.parent), tables=(path,))
    if files := _dataset(path):
        return files
    if metadata := _cldf_metadata(path):
        return replace(_compiled(metadata), unread=_beside_build(metadata))
    if files := _tables_in(path) or (_tables_in(path / "done") if path.name == "raw" else None):
        return files
    if metadata := _cldf_metadata(path / "cldf"):
        return _compiled(metadata)
    for other in _tables(path, _OTHER_SPREADSHEETS) + _tables(path / "raw", _OTHER_SPREADSHEETS):
        raise InputError(_UNSUPPORTED, other)
    raise InputError("holds no table (TSV, CSV, xlsx), no raw/ with tables and no CLDF", path)


def _dataset(root: Path) -> Files | None:
    raw = root / "raw"
    if done := _tables_in(raw / "done"):
        names = {path.stem for path in done.tables}
        waiting = (path for path in _word_tables(raw) if path.stem not in names)
        problem = "is left out, since raw/done/ exists; annotate or move it into raw/done/"
        return replace(
            done, etc=root / "etc", root=root, unread=done.unread + _unread(waiting, problem)
        )
    # The raw/ of a Lexibank repository holds whatever its own script reads.
    metadata = _cldf_metadata(root / "cldf") if raw.is_dir() else None
    if metadata and _is_wordlist(metadata) and not is_our_build(metadata):
        return _compiled(metadata)
    files = _tables_in(raw)
    return files and replace(files, etc=root / "etc", root=root)


def _tables_in(folder: Path) -> Files | None:
    if not (tables := _word_tables(folder)):
        return None
    names = {path.stem for path in tables}
    others = (path for path in _tables(folder, _OTHER_SPREADSHEETS) if path.stem not in names)
    return replace(surroundings(folder), tables=tables, unread=_unread(others, _UNSUPPORTED))


def _unread(paths: Iterable[Path], problem: str) -> tuple[Finding, ...]:
    return tuple(Finding(str(p), 1, "", "unread-sheet", Severity.WARNING, problem) for p in paths)


def _beside_build(metadata: Path) -> tuple[Finding, ...]:
    """A build may have been written beside the tables that it was made from."""
    if not is_our_build(metadata):
        return ()
    built = ("forms.csv", "cognates.csv", "cognatesets.csv")
    tables = (p for p in _tables(metadata.parent) if p.name not in built)
    problem = "is left out, since the CLDF beside it is read; name this file to read it"
    return _unread((p for p in tables if is_word_table_name(p.stem)), problem)


def _compiled(metadata: Path) -> Files:
    is_in_dataset = metadata.parent.resolve().name == "cldf"
    return Files(
        cldf=metadata, etc=metadata.resolve().parents[1] / "etc" if is_in_dataset else None
    )


def _cldf_metadata(folder: Path) -> Path | None:
    found = sorted(folder.glob("*-metadata.json"))
    if len(found) > 1:
        found = list(filter(_is_wordlist, found)) or found
    if len(found) > 1:
        raise InputError(f"holds several CLDF datasets; name one, such as {found[0].name}", folder)
    return found[0] if found else None


def _is_wordlist(metadata: Path) -> bool:
    return str(_properties(metadata).get("dc:conformsTo")).endswith("#Wordlist")


def is_our_build(metadata: Path) -> bool:
    makers = _properties(metadata).get("prov:wasGeneratedBy")
    return isinstance(makers, list) and GENERATOR in makers


def _properties(metadata: Path) -> dict[str, object]:
    try:
        properties = json.loads(metadata.read_bytes())
    except (OSError, ValueError):
        return {}
    return properties if isinstance(properties, dict) else {}


def surroundings(folder: Path) -> Files:
    """What describes the tables in a folder: their dataset, or files that lie beside them."""
    absolute = folder.resolve()
    for depth, candidate in enumerate([absolute, absolute.parent]):
        if candidate.name == "raw":
            root = folder.parents[depth] if len(folder.parents) > depth else candidate.parent
            root = root if root.resolve() == candidate.parent else candidate.parent
            return Files(etc=root / "etc", root=root)
    if (folder / "etc").is_dir() and absolute != absolute.parent:
        return Files(etc=folder / "etc", root=folder)
    return Files(etc=folder)


def _tables(folder: Path, suffixes: tuple[str, ...] = _TABLE_SUFFIXES) -> list[Path]:
    # Office programs keep lock files such as ~$german.xlsx beside an open file.
    return sorted(
        path
        for path in folder.glob("*")
        if path.suffix.lower() in suffixes and path.name[0] not in ".~" and path.is_file()
    )


def _word_tables(folder: Path) -> tuple[Path, ...]:
    tables = {path: path.stem.lower() for path in _tables(folder)}
    if {"forms", "languages"} <= set(tables.values()):
        # Named as in CLDF, where all other tables describe the forms.
        return tuple(path for path, name in tables.items() if name == "forms")
    return tuple(path for path, name in tables.items() if is_word_table_name(name))


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"


def refuse_other_spreadsheets(path: Path) -> None:
    if path.suffix.lower() in _OTHER_SPREADSHEETS:
        raise InputError(_UNSUPPORTED, path)


def is_word_table_name(stem: str) -> bool:
    return stem.lower() not in ("", *_SIDE_TABLES, "readme", "license", "licence")
