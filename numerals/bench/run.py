"""Running segmenters on every language and level."""

from collections.abc import Collection, Iterable, Mapping
from copy import copy

from numerals.annotation import Corpus, Level
from numerals.bench.gold import gold_words
from numerals.bench.results import Results
from numerals.bench.trial import Outcome, Task, needs_gold_size, run_trial
from numerals.errors import InputError
from numerals.io.corpus import Source
from numerals.parallel import parallel_map
from numerals.segment import Segmenter, SupervisedSegmenter, segmenter
from numerals.segment.subword import SubwordSegmenter
from numerals.selection import Numbers, select
from numerals.text import names_in

BASELINES = ("morfessor", "lspe", "affix", "bpe", "wordpiece", "unigram", "unigram-paper")

Models = Iterable[str | Segmenter] | Mapping[str, str | Segmenter]


def benchmark(
    source: Source = None,
    models: Models | None = None,
    *,
    level: Level | str | None = None,
    numbers: Numbers = None,
    languages: Collection[str] | None = None,
    vocabulary_size: int | None = None,
    seed: int = 0,
    seeds: int = 1,
    jobs: int | None = 1,
    skip_unreadable: bool = False,
) -> Results:
    """Train and score each model on each language and level alone.

    A model is a name or a `Segmenter`. One that has a `seed` attribute runs under `seeds` seeds,
    from `seed` up. Subword models without a size are told the gold one, as in the paper.
    """
    if level not in (None, *Level):
        raise InputError(f"level must be surface or underlying, not {level!r}")
    if seeds < 1:
        raise InputError(f"seeds must be 1 or more, not {seeds!r}")
    corpus = select(source, numbers=numbers, languages=languages, skip_unreadable=skip_unreadable)
    segmenters = _segmenters(models, corpus, vocabulary_size)
    all_seeds = range(seed, seed + seeds)
    tasks = []
    for system in corpus.systems:
        gold = {own: gold_words(system, own) for own in ([Level(level)] if level else Level)}
        if len(gold) > 1 and gold[Level.SURFACE] == gold[Level.UNDERLYING]:
            gold[Level.UNDERLYING] = gold[Level.SURFACE]
        tasks += [
            Task(system.language.id, name, own, own_seed, model, words)
            for name, model in segmenters.items()
            for own, words in gold.items()
            for own_seed in (all_seeds if _is_random(model) else all_seeds[:1])
        ]
    return Results(corpus, list(zip(tasks, _outcomes(tasks, jobs), strict=True)), all_seeds)


def _outcomes(tasks: list[Task], jobs: int | None) -> list[Outcome]:
    """Where a language has no allomorphy its two levels are one task, which runs once."""
    keys = [(id(task.gold), task.model, task.seed) for task in tasks]
    distinct = dict(zip(keys, tasks, strict=True))
    done = parallel_map(run_trial, list(distinct.values()), jobs=jobs, progress="segmenting")
    outcomes = dict(zip(distinct, done, strict=True))
    return [outcomes[key] for key in keys]


def _is_random(model: Segmenter) -> bool:
    return hasattr(model, "seed") or isinstance(model, SupervisedSegmenter)


def _segmenters(
    models: Models | None, corpus: Corpus, vocabulary_size: int | None
) -> dict[str, Segmenter]:
    numbered = all(n.number is not None for system in corpus.systems for n, _ in system.annotated)
    if models is None:
        models = ("compositional", *BASELINES) if numbered else BASELINES
    elif isinstance(models, str):
        models = names_in(models)
    if not isinstance(models, Mapping):
        listed = list(models)
        models = {m.strip() if isinstance(m, str) else type(m).__name__: m for m in listed}
        if len(models) < len(listed):
            raise InputError("two models have one name; name each once, or pass a dict of them")
    if not models:
        raise InputError("no model is named; choose some, such as lspe,affix")
    segmenters = {}
    for name, model in models.items():
        made = segmenter(model) if isinstance(model, str) else copy(model)
        if not isinstance(made, Segmenter):
            raise TypeError(f"{name} must be an instance of a subclass of numerals.Segmenter")
        if made.uses_numbers and not numbered:
            raise InputError(f"{name} needs the number of each word; add a column NUMBER")
        if isinstance(made, SubwordSegmenter) and needs_gold_size(made):
            made.vocabulary_size = vocabulary_size
        segmenters[name] = made
    return segmenters
