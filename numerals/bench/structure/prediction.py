"""How well a grammar says, reads and exports the words that it was not given."""

import random
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from numerals.annotation import Corpus, System
from numerals.annotation.formula import Formula
from numerals.bench.scores import mean_of_known
from numerals.bench.structure.baselines import swap_tens
from numerals.bench.structure.scores import MODEL, by_number, sounds_by_number, unannotated
from numerals.errors import InputError
from numerals.grammar import Grammar
from numerals.grammar.conditions import first_part
from numerals.io.corpus import Languages, Source, load_numbered
from numerals.io.entries import RowEntry
from numerals.learning.elicitation import questions
from numerals.learning.languages import analyse_rows, over_languages
from numerals.tables import Table

GIVEN = frozenset([*range(1, 31), *range(40, 100, 10)])
SURE = 0.9

_FEWEST_WORDS = 30
_RANDOM_DRAWS = 3
_ASKED_AT_ONCE = 5


class Task(NamedTuple):
    """The words that a model is given, and those that it is scored on."""

    given: list[RowEntry]
    hidden: list[RowEntry]


@dataclass(frozen=True)
class Tasks:
    """With `tests`, a list is given whole. Otherwise it is cut into 1-30, the tens, and `also`."""

    corpus: Corpus
    tests: Mapping[str, System] | None = None
    also: Collection[int] = ()

    @classmethod
    def of(
        cls,
        source: Source,
        test: Source = None,
        also: Collection[int] = (),
        languages: Languages = None,
    ) -> "Tasks":
        """A folder with `given.tsv` and `test.tsv` names both."""
        if not test and isinstance(source, Path) and (source / "given.tsv").is_file():
            source, test = source / "given.tsv", source / "test.tsv"
        tests = {s.language.id: s for s in load_numbered(test).systems} if test else None
        return cls(load_numbered(source, languages), tests, also)

    def task(self, system: System) -> Task | None:
        words = unannotated(system)
        if self.tests is not None:
            test = self.tests.get(system.language.id)
            return Task(words, unannotated(test)) if test else None
        given = {*GIVEN, *self.also}
        others = [n for n in range(31, 100) if n not in given]
        task = Task(_among(words, given), _among(words, others))
        return task if min(len(by_number(part)) for part in task) >= _FEWEST_WORDS else None


@dataclass(frozen=True)
class Outcome:
    """Shares of a language's hidden `cases`, but for the counts `sure`, `sure_wrong` and `rules`.

    `read` are read back, `icu` are spelled right by ICU from the export, and `parsed` are the given
    and said words above 100 whose formulas go down to single morphemes.
    """

    language: str
    model: str
    cases: int
    accuracy: float
    confidence: float | None = None
    sure: int | None = None
    sure_wrong: int | None = None
    read: float | None = None
    icu: float | None = None
    rules: int | None = None
    parsed: float | None = None


def outcomes(tasks: Tasks, jobs: int | None = 1) -> list[Outcome]:
    results = over_languages(partial(_outcomes, tasks), tasks.corpus, jobs, "scoring")
    if found := [outcome for result in results for outcome in result]:
        return found
    if tasks.tests is not None:
        raise InputError("the test words are of no language that is given; compare their DOCULECT")
    raise InputError("no language has most of 1-30 and the round tens, and of the rest to 99")


def summary(found: Sequence[Outcome]) -> dict[str, float | int | None]:
    """Means over languages; the sure words are pooled."""
    ours = [outcome for outcome in found if outcome.model == MODEL]
    sure, wrong = sum(o.sure or 0 for o in ours), sum(o.sure_wrong or 0 for o in ours)
    rules = [outcome.rules for outcome in ours if outcome.rules]
    return {
        "languages": len(ours),
        "said": mean_of_known(outcome.accuracy for outcome in ours),
        "by swapping the tens": mean_of_known(o.accuracy for o in found if o.model != MODEL),
        "sure": sure / sum(outcome.cases for outcome in ours),
        "wrong if sure": wrong / sure if sure else None,
        "read": mean_of_known(outcome.read for outcome in ours),
        "said by ICU": mean_of_known(outcome.icu for outcome in ours),
        "median rules": round(median(rules)) if rules else None,
        "parsed above 100": mean_of_known(outcome.parsed for outcome in ours),
    }


def _among(words: Iterable[RowEntry], numbers: Collection[int]) -> list[RowEntry]:
    return [word for word in words if word.numeral.number in numbers]


def _guesses(grammar: Grammar, hidden: Sequence[RowEntry]) -> Iterator[tuple[bool, float]]:
    """Whether each number is right, in sounds if the list gives them and else in spelling."""
    spelled = all(word.spelled for word in hidden)
    for number, entries in by_number(hidden).items():
        if spelled and (said := grammar.spellout(number)):
            yield any(said.form == entry.form for entry in entries), said.confidence
        elif not spelled and (word := grammar.word(number)):
            yield any(word.entry.sounds == e.sounds for e in entries), word.analysis.confidence
        else:
            yield False, 0.0


def _outcomes(tasks: Tasks, system: System) -> list[Outcome]:
    if not (task := tasks.task(system)):
        return []
    language, grammar = system.language.id, analyse_rows(task.given).grammar
    hidden = by_number(task.hidden)
    guesses = list(_guesses(grammar, task.hidden))
    sure = [right for right, confidence in guesses if confidence >= SURE]
    forms = {n: [e.written for e in entries] for n, entries in hidden.items()}
    said = filter(None, map(grammar.spellout, [*by_number(task.given), *hidden]))
    rules = grammar.rbnf()
    ours = Outcome(
        *(language, MODEL, len(hidden)),
        accuracy=fmean(right for right, _ in guesses),
        confidence=fmean(confidence for _, confidence in guesses),
        sure=len(sure),
        sure_wrong=sure.count(False),
        read=fmean(grammar.read(form) == number for number in forms for form in forms[number]),
        icu=_icu_accuracy(rules, forms) if find_spec("icu") else None,
        rules=rules.count(";"),
        parsed=mean_of_known(_is_parsed(word.formula) for word in said if word.number > 100),
    )
    if tasks.tests is not None:
        return [ours]
    given, wanted = sounds_by_number(task.given), sounds_by_number(task.hidden)
    swapped = fmean(swap_tens(given, number) in wanted[number] for number in wanted)
    return [ours, Outcome(language, "swap the tens", len(hidden), swapped)]


def _is_parsed(formula: Formula) -> bool:
    """A morpheme may be worth any number to 100, or a round one above."""
    return all(part <= 100 or first_part(int(part)) == part for part in formula.parts)


def _icu_accuracy(rules: str, forms: Mapping[int, Sequence[str]]) -> float:
    import icu

    spellout = icu.RuleBasedNumberFormat(rules, icu.Locale.getRoot())
    return fmean(spellout.format(float(number)) in found for number, found in forms.items())


def curve(tasks: Tasks, jobs: int | None = 1) -> Table:
    """Accuracy as words are added, at random and as they are suggested.

    A list that is cut gets some of its hidden words, and is scored on the others. One that has
    test words starts from 1-100 and the powers of ten, and gets more of its own.
    """
    sizes = (0, 5, 10, 20) if tasks.tests is None else (0, 5, 10, 20, 40)
    results = over_languages(partial(_curve, tasks, sizes), tasks.corpus, jobs, "eliciting")
    curves = [found for found in results if found]
    rows = [
        [size, *map(fmean, zip(*points, strict=True))]
        for size, *points in zip(sizes, *curves, strict=False)
    ]
    return Table(["words added", "at random", "as suggested"], rows, digits=3)


def _curve(tasks: Tasks, sizes: Sequence[int], system: System) -> list[tuple[float, float]]:
    if not (task := tasks.task(system)):
        return []
    start, pool = task
    if tasks.tests is not None:
        start = _among(task.given, {*range(101), *(10**power for power in range(19))})
        pool = _among(task.given, by_number(task.given).keys() - by_number(start).keys())
    numbers = sorted(by_number(pool))

    def learned(added: Collection[int]) -> Grammar:
        return analyse_rows([*start, *_among(pool, added)]).grammar

    def accuracy(grammar: Grammar, added: Collection[int]) -> float:
        rest = [word for word in task.hidden if word.numeral.number not in added]
        return fmean(right for right, _ in _guesses(grammar, rest))

    draws = [
        random.Random(f"{system.language.id} {seed}").sample(numbers, len(numbers))
        for seed in range(_RANDOM_DRAWS)
    ]
    asked: list[int] = []
    grammar, points = learned(asked), []
    for size in sizes:
        while len(asked) < size and (left := [n for n in numbers if n not in asked]):
            suggested = [question.number for question in questions("", grammar, left, len(left))]
            asked += ([number for number in suggested if number in left] or left)[:_ASKED_AT_ONCE]
            grammar = learned(asked)
        by_chance = (accuracy(learned(draw[:size]), draw[:size]) for draw in draws[: size or 1])
        points.append((fmean(by_chance), accuracy(grammar, asked)))
    return points
