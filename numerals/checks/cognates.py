"""Does a cognate ID mean one thing throughout its language?"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from numerals.annotation import NO_COGNATE, NO_GLOSS, Annotation, Corpus, Row
from numerals.errors import Finding


def one_underlying_form(corpus: Corpus) -> Iterator[Finding]:
    def forms(annotation: Annotation) -> list[str]:
        return [" ".join(morph.underlying) for morph in annotation.morphs]

    for row, cognate, odd, usual, line in _dissenters(corpus, forms):
        message = (
            f"ID {cognate} is underlying '{odd}' here but '{usual}' on line {line}; "
            "align the sounds as surface/underlying, or use another ID"
        )
        yield row.error("TOKENS", "underlying-conflict", message)


def one_gloss(corpus: Corpus) -> Iterator[Finding]:
    def glosses(annotation: Annotation) -> list[str | None]:
        return [None if gloss == NO_GLOSS else gloss for gloss in annotation.glosses]

    for row, cognate, odd, usual, line in _dissenters(corpus, glosses):
        message = (
            f"ID {cognate} is glossed '{odd}' here but '{usual}' on line {line}; "
            "use one gloss, or another ID"
        )
        yield row.error("MORPHEMES", "gloss-conflict", message)


def _dissenters(
    corpus: Corpus, layer: Callable[[Annotation], Sequence[str | None]]
) -> Iterator[tuple[Row, int, str, str, int]]:
    """Each use of an ID that differs from most: row, ID, its value, the usual one and its line."""
    for system in corpus.systems:
        uses: dict[int, list[tuple[str, Row]]] = defaultdict(list)
        for numeral, annotation in system.annotated:
            for cognate, value in zip(annotation.cognates, layer(annotation), strict=False):
                if cognate != NO_COGNATE and value is not None:
                    uses[cognate].append((value, numeral.row))
        for cognate, values in uses.items():
            usual = Counter(value for value, _ in values).most_common(1)[0][0]
            line = next(row.line for value, row in values if value == usual)
            for value, row in values:
                if value != usual:
                    yield row, cognate, value, usual, line
