"""Which learner rates held-out forms of the lexicons best, in half a minute.

python benchmarks/inflection_choice.py DATA
"""

import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from numerals.bench.inflection import data, english
from numerals.mbl import MemoryLearner
from numerals.mbl.inflection import Inflector
from numerals.tables import Table, render

K = {"overlap": (3, 7), "mvdm": (3, 7, 15, 31)}
DECAYS = ("inverse", "linear")
N_HELD_OUT, N_FEW = 1000, 200
# A form that no neighbour backs must cost much, but not everything.
LEAST_RATING = 0.002


def losses(lexicon):
    """Each setting's log loss on held-out forms, after learning few pairs and all of them."""
    # The first tenth is what the study of accuracy tests on.
    pairs = [replace(e, label="") for e in data.shuffled(lexicon, 0)[len(lexicon) // 10 :]]
    held, rest = pairs[:N_HELD_OUT], pairs[N_HELD_OUT:]
    found = {}
    for known, metric in product((rest[:N_FEW], rest), K):
        # Exact matches answer alone, or linear decay would outvote a known irregular word.
        inflector = Inflector(learner=MemoryLearner(metric=metric, exact_match="always")).fit(known)
        for k, decay in product(K[metric], DECAYS):
            inflector.learner.set_params(k=k, decay=decay)
            ratings = [form.rating for form in inflector.rate(held, analogies=False)]
            loss = -np.log(np.maximum(ratings, LEAST_RATING)).mean()
            found.setdefault(f"{metric}, k={k}, {decay}", []).append(float(loss))
    return found


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    readers = {
        "English": english.known_verbs,
        "Dutch": data.dutch_nouns,
        "German": data.german_nouns,
    }
    each = [losses(read(folder)) for read in readers.values()]
    rows = {setting: [loss for found in each for loss in found[setting]] for setting in each[0]}
    ranked = sorted(([s, float(np.mean(row)), *row] for s, row in rows.items()), key=lambda r: r[1])
    columns = [f"{name}, {size}" for name in readers for size in (N_FEW, "all")]
    table = Table(["setting", "mean", *columns], ranked)
    print(render(table, "markdown"))
