"""Running segmenters on every language and level."""

import logging
import os
from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from pickle import PicklingError

from numerals.annotation import Corpus
from numerals.bench.gold import LEVELS, Gold, gold_lists
from numerals.bench.predictions import Predicted, Predictions
from numerals.bench.results import Results
from numerals.bench.trial import Outcome, Task, needs_gold_size, run_trial
from numerals.errors import InputError
from numerals.io.corpus import Source
from numerals.io.draft import Draft
from numerals.parallel import parallel_map
from numerals.segment import Segmenter, SupervisedSegmenter, segmenter
from numerals.segment.subword import SubwordSegmenter
from numerals.selection import Numbers, select
from numerals.text import names_in

BASELINES = ("morfessor", "lspe", "affix", "bpe", "wordpiece", "unigram", "unigram-paper")

File = str | os.PathLike[str] | Draft
Model = str | Segmenter | type[Segmenter]
Models = Iterable[Model] | Mapping[str, Model]


def benchmark(
    source: Source = None,
    models: Models | None = None,
    *,
    predictions: File | Iterable[File] = (),
    level: str | Iterable[str] | None = None,
    numbers: Numbers = None,
    languages: Collection[str] | None = None,
    vocabulary_size: int | None = None,
    seed: int = 0,
    seeds: int = 1,
    jobs: int | None = 1,
    skip_unreadable: bool = False,
) -> Results:
    """Train and score each model on each language and level alone.

    A model is what `segmenter` takes, or a `Segmenter`. One that has a `seed` attribute runs under
    `seeds` seeds, from `seed` up. Subword models without a size are told the gold one, as in the
    paper. `predictions` are files or drafts with the cuts of outside systems.
    """
    levels = LEVELS[:2] if level is None else names_in(level)
    if not levels or {*levels} - {*LEVELS}:
        raise InputError(f"level must be surface, underlying or spelling, not {level!r}")
    if seeds < 1:
        raise InputError(f"seeds must be 1 or more, not {seeds!r}")
    corpus = select(source, numbers=numbers, languages=languages, skip_unreadable=skip_unreadable)
    files = [predictions] if isinstance(predictions, str | os.PathLike | Draft) else [*predictions]
    segmenters = {} if files and not models else _segmenters(models, corpus, vocabulary_size)
    gold = gold_lists(corpus, [name for name in LEVELS if name in levels])
    outside = _predicted(files, corpus, gold, level is None)
    if clash := segmenters.keys() & outside.keys():
        raise InputError(f"a model and a file of predictions are both called {min(clash)}")
    all_seeds, tasks = range(seed, seed + seeds), []
    for system in corpus.systems:
        own = [(key, gold[key]) for name in LEVELS if (key := (system.language.id, name)) in gold]
        tasks += [
            Task(key[0], name, key[1], seed, found[key], words)
            for name, found in outside.items()
            for key, words in own
        ]
        tasks += [
            Task(key[0], name, key[1], run, model, words, _named_seed(name, model))
            for name, model in segmenters.items()
            for key, words in own
            for run in (all_seeds if _is_random(model) else all_seeds[:1])
        ]
    scored = {language for language, _ in gold}
    corpus = replace(corpus, systems=tuple(s for s in corpus.systems if s.language.id in scored))
    return Results(corpus, list(zip(tasks, _outcomes(tasks, jobs), strict=True)), all_seeds)


def _predicted(
    files: list[File], corpus: Corpus, gold: Gold, may_narrow: bool
) -> dict[str, dict[tuple[str, str], Predicted]]:
    """Unless levels were asked for, `gold` loses one that a file does not have."""
    systems = {system.language.id: system for system in corpus.systems}
    names = [f"draft{n or ''}" if isinstance(f, Draft) else str(f) for n, f in enumerate(files)]
    stems = [Path(name).stem for name in names]
    found: dict[str, dict[tuple[str, str], Predicted]] = {}
    for file, path, stem in zip(files, names, stems, strict=True):
        name, rows = stem if stems.count(stem) == 1 else path, Predictions(file, path, corpus)
        found[name] = {}
        failed: dict[str, InputError] = {}
        for (language, level), words in gold.items():
            try:
                found[name][language, level] = rows.of(systems[language], level, words)
            except InputError as error:
                failed.setdefault(level, error)
        if failed and not (may_narrow and {level for _, level in gold} - failed.keys()):
            raise failed[min(failed, key=LEVELS.index)]
        for level, reason in failed.items():
            logging.getLogger(__name__).warning("The %s level is not scored: %s", level, reason)
        for key in [key for key in gold if key[1] in failed]:
            del gold[key]
    return found


def _outcomes(tasks: list[Task], jobs: int | None) -> list[Outcome]:
    """Where a language has no allomorphy its two levels are one task, which runs once."""
    keys = [(id(task.gold), id(task.segmenter), task.seed) for task in tasks]
    distinct = dict(zip(keys, tasks, strict=True))
    done = parallel_map(run_trial, list(distinct.values()), jobs=jobs, progress="segmenting")
    outcomes = dict(zip(distinct, done, strict=True))
    return [outcomes[key] for key in keys]


def _name(model: Model) -> str:
    if isinstance(model, str):
        return model.strip()
    return (model if isinstance(model, type) else type(model)).__name__


def _named_seed(name: str, model: Segmenter) -> int:
    return int(getattr(model, "seed", 0)) if ":seed=" in name else 0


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
        named = (one for m in models for one in (BASELINES if m == "baselines" else [m]))
        listed = list({m if isinstance(m, str) else id(m): m for m in named}.values())
        models = {_name(model): model for model in listed}
        if len(models) < len(listed):
            raise InputError("two models have one name; name each once, or pass a dict of them")
    if not models:
        raise InputError("no model is named; choose some, such as lspe,affix")
    segmenters = {}
    for name, model in models.items():
        made = segmenter(model) if isinstance(model, str) else model
        try:
            made = deepcopy(made() if isinstance(made, type) else made)
        except (TypeError, PicklingError) as error:
            remedy = "each list gets a copy, so open files and sessions in fit"
            raise InputError(f"{name} cannot be made and copied ({error}); {remedy}") from None
        if not isinstance(made, Segmenter):
            raise TypeError(f"{name} must derive from numerals.Segmenter")
        if made.uses_numbers and not numbered:
            raise InputError(f"{name} needs the number of each word; add a column NUMBER")
        if isinstance(made, SubwordSegmenter) and needs_gold_size(made):
            made.vocabulary_size = vocabulary_size
        segmenters[name] = made
    return segmenters
