"""English past tense: the model's ratings of novel verbs beside speakers' ratings."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from numerals.bench.inflection import data
from numerals.bench.inflection.study import Result, correlation
from numerals.mbl import MemoryLearner
from numerals.mbl.inflection import Entry, Features, Inflector, read_entries
from numerals.mbl.inflection.notation import arpabet_to_ipa
from numerals.mbl.kernels import Floats
from numerals.report.tables import Table

_K = {"overlap": (1, 3, 5, 7), "mvdm": (3, 7, 15, 31, 51)}
_RATINGS = {"adjusted": "ADJUSTED_RATING", "raw": "MEAN_RATING"}
_PUBLISHED = {"rules": "AH_RULE_MODEL", "analogy": "AH_ANALOGICAL_MODEL"}


def run(folder: Path, seed: int) -> Iterator[Result]:
    path = data.data_file(folder, "eng_past_open.tsv")
    verbs = [
        Entry(_ipa(entry.word), _ipa(entry.form))
        for entry in read_entries(path, word="present_arpabet", form="past_arpabet")
    ]
    needed = "PRESENT_IPA", "PAST_IPA", "REGULARITY", *_RATINGS.values(), *_PUBLISHED.values()
    rows = data.judgements(folder, "eng_wugs_ah2003.tsv", *needed)
    novel = [Entry(_respelt(row["PRESENT_IPA"]), _respelt(row["PAST_IPA"])) for row in rows]
    regular = np.array([row["REGULARITY"] == "regular" for row in rows])
    speakers = {name: data.numbers(rows, column) for name, column in _RATINGS.items()}
    groups = {"regular": regular, "irregular": ~regular}

    def scores(ratings: Floats) -> list[float]:
        return [correlation(ratings[g], s[g]) for s in speakers.values() for g in groups.values()]

    each = np.array(list(ratings_by_setting(verbs, novel)))
    pooled = each.mean(axis=0)
    worst, median, best = np.nanquantile([scores(ratings) for ratings in each], (0, 0.5, 1), axis=0)
    default = Inflector(notation="ipa").fit(verbs).rate(novel, analogies=False)
    table = [
        [f"mean rating of all {len(each)} settings", *scores(pooled)],
        ["defaults of inflect", *scores(np.array([candidate.rating for candidate in default]))],
        ["worst single setting", *worst.tolist()],
        ["median single setting", *median.tolist()],
        ["best single setting (picked on these ratings)", *best.tolist()],
        *(
            [f"Albright and Hayes, {n}", *scores(data.numbers(rows, c))]
            for n, c in _PUBLISHED.items()
        ),
    ]

    def draw(axes: Any) -> None:
        for name, group in groups.items():
            axes.scatter(pooled[group], speakers["adjusted"][group], label=name)
        axes.set(xlabel="share of the votes, mean of all settings", ylabel="adjusted rating (1-7)")
        axes.legend()

    columns = ["model", *(f"{group}, {rating}" for rating in speakers for group in groups)]
    title = "English novel past forms: correlation with speakers' ratings"
    yield Result("english-ratings", Table(columns, table, title, digits=3), draw)


def ratings_by_setting(verbs: Sequence[Entry], novel: Sequence[Entry]) -> Iterator[list[float]]:
    """The rating of each novel form under every setting of a broad grid."""
    grid = product((1, 2), (0, 1, 2), _K, ("gain-ratio", "none"), (False, True))
    for syllables, letters, metric, weighting, merged in grid:
        features = Features(syllables, stress=False, letters=letters, gender=False)
        learner = MemoryLearner(metric=metric, weighting=weighting, merge_types=merged)
        inflector = Inflector(features, learner, "ipa").fit(verbs)
        for k, decay in product(_K[metric], ("zero", "inverse", "linear")):
            inflector.learner.set_params(k=k, decay=decay)
            yield [candidate.rating for candidate in inflector.rate(novel, analogies=False)]


def _ipa(arpabet: str) -> str:
    # The lexicon writes the reduced vowel of -ed in two ways, the ratings in one.
    return arpabet_to_ipa(arpabet.replace("IH0", "AH0"))


def _respelt(ipa: str) -> str:
    return " ".join("ɑ" if sound == "a" else sound for sound in ipa.split())
