"""Where a build may go, and which files it may replace there."""

import os
from collections.abc import Mapping
from pathlib import Path

from numerals.annotation import Corpus
from numerals.errors import InputError
from numerals.io.cldf_writer import METADATA_NAME, cldf_folder
from numerals.io.folder import refuse_file
from numerals.io.locate import SAMPLE, is_our_build
from numerals.io.replace import back_up

_TABLES = ("languages", "parameters", "forms", "cognates", "cognatesets")
_CLDF_NAMES = (METADATA_NAME, "sources.bib", *(f"{table}.csv" for table in _TABLES))


def check_destination(out: Path, corpus: Corpus, source: object) -> None:
    """Refuse a place where the build would replace its input, or be read instead of it."""
    refuse_file(out)
    folder = out.resolve()
    given = Path(source).resolve() if isinstance(source, str | os.PathLike) else None
    beside = [file.name for file in corpus.files() if file.parent == folder]
    if beside and (given == folder or not set(beside).isdisjoint(_CLDF_NAMES)):
        raise InputError("is the input, and would be overwritten; choose another folder", out)
    for name in ("raw", "etc"):
        if corpus.root and folder.is_relative_to((corpus.root / name).resolve()):
            problem = (
                "holds the dataset's input, which would be overwritten or hidden; "
                f"choose another folder, such as {corpus.root / 'cldf'}"
            )
            raise InputError(problem, out)


def deliver(
    out: Path, corpus: Corpus, cldf: Mapping[str, bytes], release: Mapping[str, bytes]
) -> list[str]:
    """Write the files, and return what the user should know."""
    root, folder = corpus.root, cldf_folder(out)
    is_own = root is not None and out.resolve() == (root / "cldf").resolve()
    # Releases up to 0.2.0 kept no list, so there an edit cannot be told from an older result.
    was_built = is_our_build(out / METADATA_NAME) and (out / "forms.csv").is_file()
    is_unlisted = was_built and not folder.earlier()
    changed = folder.foreign(cldf)
    if not (is_unlisted or (is_own and folder.earlier())):
        folder.refuse(changed)
    folder.refuse(name for name in changed if (out / name).is_dir())
    backups = [] if is_own else [back_up(out / name) for name in changed]
    notes = [f"The earlier file is kept as {backup}." for backup in backups]
    notes += _write(out, cldf, release)
    # Zenodo and GitHub look at the top of a repository. The sample's is this project's.
    if root and is_own and root.resolve() != SAMPLE.resolve():
        notes += _write(root, {}, release)
    return notes


def _write(path: Path, cldf: Mapping[str, bytes], release: Mapping[str, bytes]) -> list[str]:
    """A README or licence that the user wrote or edited is no obstacle, and stays."""
    folder = cldf_folder(path)
    theirs = folder.foreign(release)
    ours = {name: content for name, content in release.items() if name not in theirs}
    folder.write({**cldf, **ours}, remove=False)
    return [f"{path / name} is yours, and stays as it is." for name in theirs]
