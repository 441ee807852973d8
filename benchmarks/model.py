"""The tables of docs/model.md: `python benchmarks/model.py DATA`. Takes about a minute."""

import gc
import sys
import time
from itertools import product
from pathlib import Path
from statistics import fmean

from confidence import by_band
from pages import machine, write_block, write_blocks

from numerals.annotation import Level
from numerals.annotation.numbers import english_name
from numerals.bench.run import benchmark
from numerals.bench.scores import boundary_scores
from numerals.grammar import Entry, analyse
from numerals.io.corpus import load
from numerals.io.entries import row_entries
from numerals.segment import Word, segmenter
from numerals.segment.base import boundaries
from numerals.segment.compositional import Compositional
from numerals.tables import Table, render

PAGE = "model.md"
MODEL = "compositional"
BASELINES = ("morfessor", "lspe", "affix")
DATASETS = ("cosinus-paper", "cosinus-99")
# The languages outside Indo-European, Afro-Asiatic and Sino-Tibetan.
HELD_OUT = {
    "Aymara",
    "Cavinena",
    "Huallaga_Quechua",
    "Mapudungun",
    "Mikmaq",
    "Paraguayan_Guarani",
    "Telugu",
    "Tommo_So",
    "Uyghur",
    "Wayuu",
}
GROUPS = {
    "tuned on": lambda language: language not in HELD_OUT,
    "held out": lambda language: language in HELD_OUT,
    "all": lambda language: True,
}
VARIANTS = {
    MODEL: Compositional(),
    "without numbers": Compositional(numbers=False),
    "without allomorphy": Compositional(allomorphy=False),
}
MEASURES = ["F1 surface", "F1 underlying", "B-cubed"]
CORRECTED = (0, 3, 5, 10)


def measures(results, model, belongs=GROUPS["all"]):
    surface, underlying = (
        [score for score in results.scores_of(model, level) if belongs(score.language)]
        for level in Level
    )
    f1s = [fmean(score.f1 for score in scores) for scores in (surface, underlying)]
    return [len(surface), *f1s, fmean(score.bcubed for score in surface)]


def losses(name, results):
    for level in Level:
        for score in results.scores_of(MODEL, level):
            f1, rival = max(
                (other.f1, other.model)
                for model in BASELINES
                for other in results.scores_of(model, level)
                if other.language == score.language
            )
            if f1 > score.f1 + 0.005:
                yield [name, score.language.replace("_", " "), str(level), score.f1, rival, f1]


def cuts(annotation):
    return boundaries(annotation.pieces(Level.SURFACE))


def reviews(system):
    """The gold word and the analysis of each unchecked row, before each further correction.

    The reviewer reads from the least confident row up, and corrects the first that is wrong.
    """
    rows = list(dict.fromkeys((numeral.number, word) for numeral, word in system.annotated))
    corrected = set()
    while True:
        entries = [
            Entry(word.sounds(Level.SURFACE), number, known=word if index in corrected else None)
            for index, (number, word) in enumerate(rows)
        ]
        pairs = zip((word for _, word in rows), analyse(entries).analyses, strict=True)
        rest = {index: pair for index, pair in enumerate(pairs) if index not in corrected}
        yield list(rest.values())
        wrong = [i for i, (word, found) in rest.items() if cuts(word) != cuts(found.annotation)]
        corrected.update(sorted(wrong, key=lambda index: rest[index][1].confidence)[:1])


def review_tables(corpus):
    rounds = {
        system.language.id: [
            rest for _, rest in zip(range(max(CORRECTED) + 1), reviews(system), strict=False)
        ]
        for system in corpus.systems
    }
    gains, outcomes = [], []
    for group in ("tuned on", "held out"):
        lists = [steps for language, steps in rounds.items() if GROUPS[group](language)]
        gains.append(
            [group, *(fmean(f1_of(steps[count]) for steps in lists) for count in CORRECTED)]
        )
        outcomes.append(
            [
                (a.confidence, cuts(word) == cuts(a.annotation))
                for steps in lists
                for word, a in steps[0]
            ]
        )
    bands = [[*tuned, *held[1:]] for tuned, held in zip(*map(by_band, outcomes), strict=True)]
    return {
        "corrections": Table(
            ["languages", *(f"{n} corrected" for n in CORRECTED)], gains, digits=3
        ),
        "confidence": Table(
            ["confidence", "tuned on: words", "right", "held out: words", "right"], bands
        ),
    }


def f1_of(pairs):
    return boundary_scores((cuts(word), cuts(found.annotation)) for word, found in pairs)[2]


def blocks(data):
    corpora = {name: load(data / name) for name in DATASETS}
    models = VARIANTS | {name: name for name in BASELINES}
    results = {name: benchmark(corpus, models) for name, corpus in corpora.items()}
    scores = [
        [name, group, *measures(results[name], MODEL, GROUPS[group])]
        for name, group in product(DATASETS, GROUPS)
    ]
    ablation = [
        [name, model, *measures(results[name], model)[1:]]
        for name, model in product(DATASETS, list(VARIANTS)[1:])
    ]
    lost = [row for name in DATASETS for row in losses(name, results[name])]
    tables = {
        "scores": Table(["data", "languages", "count", *MEASURES], scores, digits=3),
        "ablation": Table(["data", "model", *MEASURES], ablation, digits=3),
        "losses": Table(["data", "language", "level", "F1", "best baseline", "its F1"], lost),
        **review_tables(corpora["cosinus-99"]),
    }
    return {(PAGE, name): render(table, "markdown") for name, table in tables.items()}


def milliseconds(model, lists):
    model.fit(lists[0])
    gc.collect()
    start = time.process_time()
    for words in lists:
        model.fit(words)
        for word in words:
            model.segment(word)
    return 1000 * (time.process_time() - start) / len(lists)


def speed(data):
    def words(system):
        entries = (reading.entry for reading in row_entries(system) if reading.entry)
        return list(dict.fromkeys(Word(entry.sounds, entry.number) for entry in entries))

    inputs = {
        "Numeralbank, every tenth list": list(map(words, load(data / "numeralbank").systems[::10])),
        "cosinus-99": list(map(words, load(data / "cosinus-99").systems)),
    }
    for highest in (250, 500, 1000):
        names = {n: tuple(english_name(n).replace(" ", "")) for n in range(1, highest + 1)}
        inputs[f"English, 1-{highest}"] = [[Word(name, n) for n, name in names.items()]]
    rows = [
        [name, *(milliseconds(segmenter(model), lists) for model in (MODEL, "morfessor"))]
        for name, lists in inputs.items()
    ]
    table = render(Table(["CPU ms a list", MODEL, "morfessor"], rows, digits=1), "markdown")
    return f"{table.strip()}\n\nMeasured on {machine()}."


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    write_blocks(blocks(folder))
    write_block(PAGE, "speed", speed(folder))
