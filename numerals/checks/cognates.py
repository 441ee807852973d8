"""Do cognate IDs, glosses and underlying forms go together throughout a language?"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from numerals.annotation import NO_COGNATE, NO_GLOSS, Annotation, Corpus, Row, System
from numerals.errors import Finding

_Layer = Callable[[Annotation], Sequence[str]]
# For each ID, the rows in which it has each gloss or form.
_Uses = dict[int, dict[str, list[Row]]]


def _forms(annotation: Annotation) -> list[str]:
    return [" ".join(morph.underlying) for morph in annotation.morphs]


def _glosses(annotation: Annotation) -> Sequence[str]:
    return annotation.glosses


def one_underlying_form(corpus: Corpus) -> Iterator[Finding]:
    for system in corpus.systems:
        for row, cognate, odd, usual, line in _dissenters(_uses(system, _forms)):
            if row.header.cldf and row.header.typed("TOKENS").upper() != "TOKENS":
                continue  # The Segments of CLDF have no underlying level.
            message = (
                f"ID {cognate} is underlying '{odd}' here but '{usual}' on line {line}; "
                "align the sounds as surface/underlying, or use another ID"
            )
            yield row.error("TOKENS", "underlying-conflict", message)


def one_gloss(corpus: Corpus) -> Iterator[Finding]:
    for system in corpus.systems:
        for row, cognate, odd, usual, line in _dissenters(_uses(system, _glosses)):
            message = (
                f"ID {cognate} is glossed '{odd}' here but '{usual}' on line {line}; "
                "use one gloss, or another ID"
            )
            yield row.error("MORPHEMES", "gloss-conflict", message)


def one_id(corpus: Corpus) -> Iterator[Finding]:
    """A gloss under a second ID is a slip in each row; a shared form may be mere homophony."""
    for system in corpus.systems:
        reported = set()
        for gloss, cognate, rows, main, line in _rivals(_uses(system, _glosses)):
            reported.add(frozenset((cognate, main)))
            message = (
                f"'{gloss}' has ID {cognate} here but {main} on line {line}; "
                "use one ID, or glosses that tell the two apart"
            )
            yield from (row.warning("COGIDS", "gloss-split", message) for row in rows)
        for form, cognate, rows, main, line in _rivals(_uses(system, _forms)):
            if form and frozenset((cognate, main)) not in reported:
                message = (
                    f"underlying '{form}' has ID {cognate} here but {main} on line {line}; "
                    "use one ID, unless the two only sound alike"
                )
                yield rows[0].warning("COGIDS", "form-split", message)


def underlying_forms_surface(corpus: Corpus) -> Iterator[Finding]:
    for system in corpus.systems:
        first: dict[tuple[str, ...], Row] = {}
        heard = set()
        for numeral, annotation in system.annotated:
            for morph in annotation.morphs:
                first.setdefault(morph.underlying, numeral.row)
                if morph.surface == morph.underlying:
                    heard.add(morph.underlying)
        for form, row in first.items():
            if form and form not in heard:
                message = (
                    f"underlying '{' '.join(form)}' is never pronounced so; "
                    "take one of its surface forms as the underlying one"
                )
                yield row.warning("TOKENS", "never-surfaces", message)


def _uses(system: System, layer: _Layer) -> _Uses:
    uses: _Uses = defaultdict(lambda: defaultdict(list))
    for numeral, annotation in system.annotated:
        if annotation.cognates:
            for cognate, value in zip(annotation.cognates, layer(annotation), strict=False):
                if cognate != NO_COGNATE and value != NO_GLOSS:
                    uses[cognate][value].append(numeral.row)
    return uses


def _dissenters(uses: _Uses) -> Iterator[tuple[Row, int, str, str, int]]:
    """Each use of an ID that differs from most: row, ID, its value, the usual one and its line."""
    owners: dict[str, int] = defaultdict(int)
    for values in uses.values():
        for value in values:
            owners[value] += 1
    for cognate, values in uses.items():
        # On a tie, the value that another ID has as well is the stray one.
        ranks = {value: (-len(rows), owners[value]) for value, rows in values.items()}
        usual, *others = sorted(values, key=ranks.__getitem__)
        for value in others:
            for row in values[value]:
                yield row, cognate, value, usual, values[usual][0].line
        if others and ranks[others[0]] == ranks[usual] and len(values[usual]) == 1:
            yield values[usual][0], cognate, usual, others[0], values[others[0]][0].line


def _rivals(uses: _Uses) -> Iterator[tuple[str, int, list[Row], int, int]]:
    """Each ID whose value a commoner ID has too: value, ID, its rows, that ID and its line."""
    holders: dict[str, list[tuple[int, list[Row]]]] = defaultdict(list)
    for cognate, values in uses.items():
        # An ID's other values are conflicts, and reported as such.
        value = max(values, key=lambda value: len(values[value]))
        holders[value].append((cognate, values[value]))
    for value, found in holders.items():
        (main, main_rows), *others = sorted(found, key=lambda holder: -len(holder[1]))
        for cognate, rows in others:
            yield value, cognate, rows, main, main_rows[0].line
        if others and len(main_rows) == 1:
            yield value, main, main_rows, others[0][0], others[0][1][0].line
