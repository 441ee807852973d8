"""Will a dataset folder compile whole?"""

from collections.abc import Iterator

from numerals.annotation import Corpus
from numerals.errors import Finding, Severity


def bibliography_parses(corpus: Corpus) -> Iterator[Finding]:
    if not (corpus.bibliography and corpus.bibliography_file):
        return
    from simplepybtex.database import parse_string
    from simplepybtex.exceptions import PybtexError

    try:
        parse_string(corpus.bibliography, "bibtex")
    except PybtexError as error:
        file, line = str(corpus.bibliography_file), getattr(error, "lineno", None) or 1
        message = f"{error}; correct that BibTeX entry"
        yield Finding(file, line, "", "bad-bibliography", Severity.ERROR, message)


def no_sheet_is_passed_over(corpus: Corpus) -> Iterator[Finding]:
    """Once raw/done/ exists, a sheet that is still in raw/ is not read."""
    if corpus.root is None or not (corpus.root / "raw" / "done").is_dir():
        return
    waiting, done = (
        {path.stem: path.name for path in (corpus.root / folder).glob("*.*")}
        for folder in ("raw", "raw/done")
    )
    read = {system.language.id for system in corpus.systems}
    for language in corpus.languages or ():
        if language.row and language.id in waiting.keys() - done.keys() - read:
            message = f"raw/{waiting[language.id]} is left out; annotate or move it into raw/done/"
            yield language.row.warning("ID", "unread-sheet", message)
