"""English past tense: the model's ratings of novel verbs beside speakers' ratings."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from numerals.arrays import Floats
from numerals.bench.inflection import data
from numerals.bench.inflection.study import Result, correlation
from numerals.mbl.inflection import Entry, Inflector, read_entries
from numerals.mbl.inflection.averaging import ratings_by_setting
from numerals.mbl.inflection.notation import arpabet_to_ipa
from numerals.tables import Table

_RATINGS = {"adjusted": "ADJUSTED_RATING", "raw": "MEAN_RATING"}
_PUBLISHED = {"rules": "AH_RULE_MODEL", "analogy": "AH_ANALOGICAL_MODEL"}


def run(folder: Path, seed: int) -> Iterator[Result]:
    verbs = known_verbs(folder)
    needed = "PRESENT_IPA", "PAST_IPA", "REGULARITY", *_RATINGS.values(), *_PUBLISHED.values()
    rows = data.judgements(folder, "eng_wugs_ah2003.tsv", *needed)
    novel = [Entry(_respelt(row["PRESENT_IPA"]), _respelt(row["PAST_IPA"])) for row in rows]
    regular = np.array([row["REGULARITY"] == "regular" for row in rows])
    speakers = {name: data.numbers(rows, column) for name, column in _RATINGS.items()}
    groups = {"regular": regular, "irregular": ~regular}

    def scores(ratings: Floats) -> list[float]:
        return [correlation(ratings[g], s[g]) for s in speakers.values() for g in groups.values()]

    rated = Inflector(notation="ipa").fit(verbs).rate(novel, analogies=False)
    each = np.array(list(ratings_by_setting(verbs, novel, "ipa")))
    pooled = each.mean(axis=0)
    worst, median, best = np.nanquantile([scores(ratings) for ratings in each], (0, 0.5, 1), axis=0)
    table = [
        [f"mean rating of all {len(each)} settings", *scores(pooled)],
        ["defaults of inflect", *scores(np.array([form.rating for form in rated]))],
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


def known_verbs(folder: Path) -> list[Entry]:
    """The lexicon, transcribed as the rated verbs are."""
    path = data.data_file(folder, "eng_past_open.tsv")
    entries = read_entries(path, word="present_arpabet", form="past_arpabet")
    return [Entry(_ipa(entry.word), _ipa(entry.form)) for entry in entries]


def _ipa(arpabet: str) -> str:
    # The lexicon writes the reduced vowel of -ed in two ways, the ratings in one.
    return arpabet_to_ipa(arpabet.replace("IH0", "AH0"))


def _respelt(ipa: str) -> str:
    return " ".join("ɑ" if sound == "a" else sound for sound in ipa.split())
