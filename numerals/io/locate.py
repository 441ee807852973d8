"""Finding the files that a PATH stands for."""

from dataclasses import dataclass, replace
from pathlib import Path

from numerals.errors import InputError
from numerals.io.formats import TABLE_SUFFIXES

_PACKAGE = Path(__file__).parents[1]
# A wheel holds the sample inside the package; a checkout holds it at the top.
SAMPLE = _PACKAGE / "sample" if (_PACKAGE / "sample").is_dir() else _PACKAGE.parent
_SIDE_TABLES = ("languages", "concepts", "parameters", "waivers", "values")


@dataclass(frozen=True)
class Files:
    """Either `tables` or `cldf` holds the words; `etc` is the folder of what describes them."""

    tables: tuple[Path, ...] = ()
    cldf: Path | None = None
    etc: Path | None = None
    root: Path | None = None

    def side_table(self, name: str) -> Path | None:
        """`languages.csv` or the like, in any format of table."""
        tables = _tables(self.etc) if self.etc else ()
        found = [path for path in tables if path.stem.lower() == name]
        if len(found) > 1:
            raise InputError(f"stands beside {found[1].name}; keep one of them", found[0])
        return found[0] if found else None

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
            return Files(cldf=path)
        return replace(surroundings(path.parent), tables=(path,))
    if path.name == "raw" and (path / "done").is_dir() and not _word_tables(path):
        return locate(path / "done")
    if (path / "raw").is_dir():
        folder = path / "raw" / "done" if (path / "raw" / "done").is_dir() else path / "raw"
        if tables := _word_tables(folder):
            return Files(tables, etc=path / "etc", root=path)
    if metadata := cldf_metadata(path):
        return Files(cldf=metadata)
    if tables := _word_tables(path):
        return replace(surroundings(path), tables=tables)
    if metadata := cldf_metadata(path / "cldf"):
        return Files(cldf=metadata)
    raise InputError("holds no table (TSV, CSV, xlsx), no raw/ with tables and no CLDF", path)


def cldf_metadata(folder: Path) -> Path | None:
    found = sorted(folder.glob("*-metadata.json"))
    if len(found) > 1:
        raise InputError(f"holds several CLDF datasets; name one, such as {found[0].name}", folder)
    return found[0] if found else None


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


def _tables(folder: Path) -> list[Path]:
    # Office programs keep lock files such as ~$german.xlsx beside an open file.
    return sorted(
        path
        for path in folder.glob("*")
        if path.suffix.lower() in TABLE_SUFFIXES and path.name[0] not in ".~" and path.is_file()
    )


def _word_tables(folder: Path) -> tuple[Path, ...]:
    tables = {path: path.stem.lower() for path in _tables(folder)}
    if {"forms", "languages"} <= set(tables.values()):
        # Named as in CLDF, where all other tables describe the forms.
        return tuple(path for path, name in tables.items() if name == "forms")
    return tuple(path for path, name in tables.items() if is_word_table_name(name))


def is_word_table_name(stem: str) -> bool:
    return stem.lower() not in ("", *_SIDE_TABLES, "readme", "license", "licence")
