"""What a benchmark found, as records."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from numerals.annotation import Corpus, Level, format_pieces
from numerals.bench.fingerprint import fingerprint
from numerals.bench.gold import LEVELS, data_hash, inventory_size
from numerals.bench.scores import mean_of_known
from numerals.bench.spelling import SPELLING
from numerals.bench.trial import Outcome, Task
from numerals.errors import InputError
from numerals.segment.base import split
from numerals.selection import provenance
from numerals.version import VERSION


@dataclass(frozen=True)
class Score:
    """Means over the seeds; `f1_min` and `f1_max` give their range."""

    language: str
    model: str
    level: str
    precision: float
    recall: float
    f1: float
    bcubed: float | None
    f1_min: float
    f1_max: float
    given: str


@dataclass(frozen=True)
class WrongCut:
    """`kind` is `missed` or `spurious`; `position` counts the sounds before the cut."""

    language: str
    model: str
    level: str
    number: int | None
    kind: str
    position: int
    gold: str
    predicted: str


@dataclass(frozen=True)
class VocabularyStep:
    language: str
    model: str
    level: str
    step: int
    size: int
    gold_size: int


@dataclass(frozen=True)
class Results:
    corpus: Corpus
    trials: Sequence[tuple[Task, Outcome]]
    seeds: range

    def __repr__(self) -> str:
        return f"<Results {self.signature}>"

    @cached_property
    def models(self) -> list[str]:
        return list(dict.fromkeys(task.model for task, _ in self.trials))

    @cached_property
    def levels(self) -> list[str]:
        return sorted({task.level for task, _ in self.trials}, key=LEVELS.index)

    @cached_property
    def scores(self) -> list[Score]:
        """A record for each language, model and level."""
        runs = defaultdict(list)
        for task, outcome in self.trials:
            runs[task.language, task.model, task.level, task.given].append(outcome)
        return [
            Score(
                language,
                model,
                level,
                precision=fmean(outcome.precision for outcome in outcomes),
                recall=fmean(outcome.recall for outcome in outcomes),
                f1=fmean(outcome.f1 for outcome in outcomes),
                bcubed=mean_of_known([outcome.bcubed for outcome in outcomes]),
                f1_min=min(outcome.f1 for outcome in outcomes),
                f1_max=max(outcome.f1 for outcome in outcomes),
                given=inputs,
            )
            for (language, model, level, inputs), outcomes in runs.items()
        ]

    def scores_of(self, model: str, level: str) -> list[Score]:
        if model not in self.models or level not in self.levels:
            ran = f"{', '.join(self.models)} on {' and '.join(self.levels)} forms"
            raise InputError(f"no scores for '{model}' on '{level}' forms; this run has {ran}")
        return [score for score in self.scores if (score.model, score.level) == (model, level)]

    def f1(self, model: str, level: str = Level.SURFACE) -> float:
        """The average over languages."""
        return fmean(score.f1 for score in self.scores_of(model, level))

    def f1_by_seed(self, model: str, level: str) -> list[float]:
        values = defaultdict(list)
        for task, outcome in self.trials:
            if (task.model, task.level) == (model, level):
                values[task.seed].append(outcome.f1)
        return [fmean(f1s) for f1s in values.values()]

    def wrong_cuts(self) -> Iterator[WrongCut]:
        """Of a random model, those under the first seed."""
        for task, outcome in self._first_trials():
            for word, cuts in zip(task.gold, outcome.cuts, strict=True):
                for position in sorted(word.cuts ^ cuts):
                    yield WrongCut(
                        task.language,
                        task.model,
                        task.level,
                        word.number,
                        "spurious" if position in cuts else "missed",
                        position,
                        format_pieces(word.pieces),
                        format_pieces(split(word.sounds, cuts)),
                    )

    def vocabulary(self) -> Iterator[VocabularyStep]:
        """The size of each subword model's vocabulary, from step 0 to the end of training."""
        for task, outcome in self._first_trials():
            gold_size = inventory_size(task.gold) if outcome.sizes else 0
            for step, size in enumerate(outcome.sizes):
                yield VocabularyStep(task.language, task.model, task.level, step, size, gold_size)

    @cached_property
    def signature(self) -> str:
        """One line that says what is needed to repeat these results."""
        sizes = {getattr(task.segmenter, "vocabulary_size", False) for task, _ in self.trials}
        numbers = {numeral.number for numeral in self.corpus.numerals()}
        known = [number for number in numbers if number is not None]
        models = {id(task.segmenter): (task.model, task.segmenter) for task, _ in self.trials}
        parts = {
            "numerals": VERSION,
            "data": data_hash(self.corpus, SPELLING in self.levels),
            "labels": provenance(self.corpus),
            "languages": len(self.corpus.systems),
            "numbers": f"{min(known)}-{max(known)}" if known else "",
            "models": ",".join(self.models),
            "settings": fingerprint(list(models.values())),
            "levels": ",".join(self.levels),
            "vocabulary": ",".join(sorted(str(s or "gold") for s in sizes if s is not False)),
            "seed": "-".join(dict.fromkeys(map(str, (self.seeds[0], self.seeds[-1])))),
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value)

    def _first_trials(self) -> Iterator[tuple[Task, Outcome]]:
        return ((task, outcome) for task, outcome in self.trials if task.seed == self.seeds[0])
