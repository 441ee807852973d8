"""An outside system's cuts, matched with the gold words."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from numerals.annotation import Annotation, Corpus, Level, Numeral, System
from numerals.bench.gold import GoldWord
from numerals.bench.spelling import SPELLING, spellings, written
from numerals.errors import InputError
from numerals.io.corpus import Source, load
from numerals.text import loosely


@dataclass(frozen=True)
class Predicted:
    """For each gold word of a language and level, its cuts, and labels if not the pieces."""

    answers: Sequence[tuple[frozenset[int], Sequence[Hashable]]]


class Predictions:
    """A row answers for the gold word with its language, number and sounds; twins go by order."""

    def __init__(self, source: Source, path: str, gold: Corpus) -> None:
        self._path, self._alone = path, len(gold.systems) == 1
        self._systems = load(source).systems
        for numeral in (n for system in self._systems for n in system.numerals):
            if numeral.malformed:
                problem = "TOKENS cannot be read; write sounds between spaces, and + at each cut"
                raise numeral.row.refusal(problem)

    def of(self, system: System, level: str, gold: Sequence[GoldWord]) -> Predicted:
        """Raises `InputError` unless every gold word has a row on this level."""
        own = self._language(system).numerals
        rows = [(numeral, numeral.annotation) for numeral in own if numeral.annotation]
        numbered = all(any(w.number is not None for w in side) for side in (gold, own))
        waiting: dict[tuple[int | None, str], list[Annotation]] = defaultdict(list)
        for numeral, annotation in reversed(rows):
            text = "".join(_pieces(annotation, level))
            waiting[numeral.number if numbered else None, text].append(annotation)
        matched, spelled = {}, spellings(system) if level == SPELLING else []
        for index, (numeral, annotation) in enumerate(system.annotated):
            text = "".join(_pieces(annotation, level))
            text = _letters(spelled[index]) if spelled else text
            if twins := waiting.get((numeral.number if numbered else None, text)):
                matched[index] = twins.pop() if len(twins) > 1 else twins[0]
        for word in gold:
            if word.index not in matched:
                raise self._missing(system, level, word, [numeral for numeral, _ in rows])
        return Predicted([_answer(word, matched[word.index], level) for word in gold])

    def _language(self, system: System) -> System:
        if self._alone and len(self._systems) == 1:
            return self._systems[0]
        language = system.language
        for name in (language.id, system.numerals[0].row["DOCULECT"], language.name):
            for own in self._systems:
                if loosely(own.language.id) == loosely(name):
                    return own
        problem = f"has no row with DOCULECT {language.id}; add them, or choose --languages"
        raise InputError(problem, self._path)

    def _missing(
        self, system: System, level: str, word: GoldWord, rows: list[Numeral]
    ) -> InputError:
        near = [row for row in rows if row.number == word.number and row.number is not None]
        if len(rows) == len(system.annotated):
            near = [rows[word.index]] * (word.number is None or rows[word.index] in near) or near
        wanted = f"the {level} form '{' '.join(word.sounds)}' of {system.language.id}"
        if not near:
            return InputError(f"has no row for {wanted}; give one for each word", self._path)
        problem = f"'{near[0].row['TOKENS']}' is not {wanted}; add only cuts, and keep the sounds"
        return near[0].row.refusal(problem)


def _letters(text: str) -> str:
    return written(text).replace(" ", "")


def _pieces(annotation: Annotation, level: str) -> Iterator[str]:
    if level == SPELLING:
        return map(_letters, _pieces(annotation, Level.SURFACE))
    return map("".join, annotation.pieces(Level(level)))


def _answer(
    word: GoldWord, annotation: Annotation, level: str
) -> tuple[frozenset[int], Sequence[Hashable]]:
    """Sounds may be grouped otherwise than in the gold word, so places are counted in letters."""
    pieces = list(_pieces(annotation, level))
    ends, starts = set(accumulate(map(len, pieces))), [0, *accumulate(map(len, word.sounds))]
    cuts = frozenset(cut for cut in range(1, len(word.sounds)) if starts[cut] in ends)
    if not annotation.cognates:
        return cuts, ()
    labels = [
        n or piece for piece, n in zip(pieces, annotation.cognates, strict=True) for _ in piece
    ]
    return cuts, [labels[starts[cut]] for cut in (0, *sorted(cuts))]
