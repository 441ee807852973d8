"""A simulated expert, who answers the row to be reviewed next with its published annotation."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from statistics import fmean

from numerals.annotation import Annotation, Corpus, Header, Level, Numeral, Row, System
from numerals.bench.scores import boundary_scores
from numerals.errors import InputError
from numerals.learning.languages import over_languages
from numerals.review.drafting import Drafted, drafted
from numerals.segment.base import boundaries
from numerals.tables import Table

_ANSWERED = ("TOKENS", "MORPHEMES", "COGIDS")


@dataclass(frozen=True)
class Score:
    """Surface boundaries over all rows of a language, after so many `answers`."""

    language: str
    answers: int
    precision: float
    recall: float
    f1: float


def review_scores(corpus: Corpus, answers: int = 10, *, jobs: int | None = 1) -> list[Score]:
    """A score for each language and each number of answers from 0 up."""
    work = partial(_scores, answers=answers)
    if scores := list(chain.from_iterable(over_languages(work, corpus, jobs, "reviewing"))):
        return scores
    raise InputError("no row has both a number and annotated TOKENS; there is nothing to answer")


def published(system: System) -> list[tuple[Numeral, Annotation]]:
    return [
        (numeral, word)
        for numeral, word in system.annotated
        if numeral.number is not None and word.sounds(Level.SURFACE)
    ]


def rounds(system: System) -> Iterator[Drafted]:
    """The draft of the bare sounds of the `published` words, and the draft after each answer."""
    gold = published(system)
    header = Header("", 1, ("NUMBER", "TOKENS"), {"NUMBER": 0, "TOKENS": 1})
    bare = []
    for line, (numeral, word) in enumerate(gold, 2):
        sounds = " ".join(word.sounds(Level.SURFACE))
        row = Row(header, line, (str(numeral.number), sounds))
        bare.append(Numeral(numeral.number, "", Annotation.parse(sounds), row))
    draft = drafted(System(system.language, tuple(bare)))
    while True:
        yield draft
        for place in draft.queue[:1]:
            answer = {column: gold[place][0].row[column] for column in _ANSWERED}
            draft = draft.again({place: answer | {"CONFIDENCE": "1"}})


def cuts(word: Annotation | None) -> frozenset[int]:
    return boundaries(word.pieces(Level.SURFACE) if word else ())


def _scores(system: System, answers: int) -> list[Score]:
    gold = [cuts(word) for _, word in published(system)]
    scores = []
    for done, draft in enumerate(islice(rounds(system), answers + 1 if gold else 0)):
        found = [cuts(numeral.annotation) for numeral in draft.system.numerals]
        scores.append(
            Score(system.language.id, done, *boundary_scores(zip(gold, found, strict=True)))
        )
    return scores


def review_table(scores: list[Score]) -> Table:
    most = max(score.answers for score in scores)
    shown = sorted({answers for answers in (0, 1, 3, 5, 10, 20) if answers < most} | {most})
    f1: dict[str, list[float]] = {}
    for score in scores:
        if score.answers in shown:
            f1.setdefault(score.language, []).append(score.f1)
    mean = [fmean(column) for column in zip(*f1.values(), strict=True)]
    rows = [[name, *values] for name, values in [*f1.items(), ("mean", mean)]]
    return Table(["language", *map(str, shown)], rows, "Surface F1 after so many answers", digits=3)
