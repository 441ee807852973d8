"""Is the list whole, with each word in it once?"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator
from itertools import pairwise

from numerals.annotation import Corpus, Level, Numeral, Row, System
from numerals.annotation.numbers import range_text, runs_of
from numerals.checks.suggest import did_you_mean
from numerals.errors import Finding, Place
from numerals.io.systems import other_concepts
from numerals.text import nfc

_FEW = 3


def one_number_a_form(corpus: Corpus, suspects: Collection[Place]) -> Iterator[Finding]:
    """`suspects` are the places of words that fail the arithmetic, and take the blame."""
    for system in corpus.systems:
        alike: dict[tuple[str, str], list[Numeral]] = defaultdict(list)
        for numeral in system.numerals:
            if numeral.number is not None:
                for spelling in _spellings(numeral):
                    alike[spelling].append(numeral)
        reported = set()
        for (column, text), group in alike.items():
            first = group[0]
            if not (second := next((n for n in group if n.number != first.number), None)):
                continue
            blamed = [n for n in group if n.row.place in suspects]
            for numeral in blamed or group:
                other = second if numeral.number == first.number else first
                if id(numeral) not in reported:
                    reported.add(id(numeral))
                    message = (
                        f"'{text}' is also the word for {other.number} on line {other.row.line}; "
                        "correct one of them, or write what tells them apart"
                    )
                    yield numeral.row.warning(column, "same-form", message)


def _spellings(numeral: Numeral) -> Iterator[tuple[str, str]]:
    if numeral.annotation and (sounds := numeral.annotation.sounds(Level.SURFACE)):
        yield "TOKENS", " ".join(sounds)
    if any(map(str.isalpha, numeral.form)):
        yield next(c for c in ("FORM", "VALUE", "IPA") if numeral.row[c]), nfc(numeral.form)


def no_repeated_rows(corpus: Corpus) -> Iterator[Finding]:
    """The same word from another source, or with another note, is no repeat."""
    for system in corpus.systems:
        counts = Counter(numeral.number for numeral in system.numerals)
        seen: dict[Hashable, Row] = {}
        for numeral in system.numerals:
            if counts[numeral.number] == 1 or not _is_filled(numeral):
                continue
            row = numeral.row
            keys = row.header.positions.keys() - {"ID", "DOCULECT", "CONCEPT", "NUMBER"}
            cells = frozenset((key, *nfc(row[key]).split()) for key in keys if row[key])
            first = seen.setdefault((numeral.meaning, cells), row)
            if first is not row:
                where = "" if first.header.file == row.header.file else f" of {first.header.file}"
                message = f"repeats line {first.line}{where}; remove one of them"
                column = "TOKENS" if row["TOKENS"] else "FORM"
                yield row.warning(column, "repeated-row", message)


def no_repeated_ids(corpus: Corpus) -> Iterator[Finding]:
    for system in corpus.systems:
        seen: dict[Hashable, Row] = {}
        for row in (numeral.row for numeral in system.numerals):
            if row["ID"] and (first := seen.setdefault((row.header, row["ID"]), row)) is not row:
                message = (
                    f"'{row['ID']}' is also the ID of line {first.line}, and EDICTOR would keep "
                    "only one of the two; give each row its own"
                )
                yield row.warning("ID", "repeated-id", message)


def no_gaps(corpus: Corpus) -> Iterator[Finding]:
    """Lists often go on in round numbers or samples, so a gap is a hole in a longer run."""
    for system in corpus.systems:
        rows = {n.number: n.row for n in reversed(system.numerals) if n.number is not None}
        runs = runs_of(sorted(rows))
        unread = sum(n.number is None and not n.other_concept for n in system.numerals)
        gaps = [
            range(below.stop, above.start)
            for below, above in pairwise(runs)
            if _is_hole(above.start - below.stop, len(below), len(above))
        ]
        if runs and runs[0].start == 2 and len(runs[0]) > _FEW:
            gaps.insert(0, range(1, 2))
        for gap in gaps:
            if len(gap) > unread:
                message = f"no row for {range_text(gap)}; add the word if it is known"
                yield rows[gap.stop].warning(rows[gap.stop].number_column, "gap", message)


def _is_hole(missing: int, below: int, above: int) -> bool:
    return missing < min(below, above) or (missing < _FEW and max(below, above) > _FEW)


def rows_are_filled(corpus: Corpus) -> Iterator[Finding]:
    for system in corpus.systems:
        empty = [n.row for n in system.numerals if n.number is not None and not _is_filled(n)]
        if empty:
            more = f", nor in {len(empty) - 1} more" if len(empty) > 1 else ""
            message = f"no word in this row{more}; fill in what is known, and remove the rest"
            yield empty[0].warning("FORM", "no-word", message)


def _is_filled(numeral: Numeral) -> bool:
    return bool(numeral.form) or any(numeral.row[c] for c in ("TOKENS", "COGIDS", "MORPHEMES"))


def no_stray_languages(corpus: Corpus) -> Iterator[Finding]:
    """Without a list of languages, a mistyped name would pass for a language of its own."""
    if corpus.languages is not None:
        return
    owners: dict[Hashable, System] = {
        (n.row.header, n.row.line): system for system in corpus.systems for n in system.numerals
    }
    for system in (system for system in corpus.systems if len(system.numerals) < _FEW):
        name, row = system.language.id, system.numerals[0].row
        around = (owners.get((row.header, row.line + step)) for step in (-1, 1, 2))
        names = [other.language.id for other in around if other and len(other.numerals) >= _FEW]
        if hint := did_you_mean(name, names):
            message = f"hardly any row is in '{name}'; {hint}list it in etc/languages.csv"
            yield row.warning("DOCULECT", "stray-language", message)


def nothing_is_passed_over(corpus: Corpus) -> Iterator[Finding]:
    yield from corpus.notices
    yield from other_concepts(corpus)


def columns_are_named(corpus: Corpus) -> Iterator[Finding]:
    for header in dict.fromkeys(numeral.row.header for numeral in corpus.numerals()):
        for position in header.unnamed:
            message = f"column {position + 1} has no header, so it is only carried along; name it"
            yield header.warning(header.names[position], "unnamed-column", message)
