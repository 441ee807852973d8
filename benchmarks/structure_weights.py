"""Fit the weights that name a base, on the tuning families of Numeralbank.

python benchmarks/structure_weights.py NUMERALBANK
"""

import argparse
import json

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score

from numerals.bench.structure.scores import is_tuning, unannotated
from numerals.io.corpus import load
from numerals.learning.languages import analyse_rows
from numerals.typology.bases import COMMON, WEIGHTS
from numerals.typology.cues import cues


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numeralbank")
    systems = [
        system
        for system in load(parser.parse_args().numeralbank).systems
        if system.language["BASE"] in COMMON and is_tuning(system.language)
    ]
    evidence = [cues(analyse_rows(unannotated(system)).grammar) for system in systems]
    features = np.array([list(found.values()) for found in evidence])
    labels = [list(COMMON).index(system.language["BASE"]) for system in systems]
    families = [system.language["FAMILY"] for system in systems]
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    folds = cross_val_score(model, features, labels, groups=families, cv=GroupKFold(5))
    weights = model.fit(features, labels).coef_.T.round(2).tolist()
    lines = (f' "{cue}": {json.dumps(row)}' for cue, row in zip(evidence[0], weights, strict=True))
    WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"{len(systems)} varieties; accuracy with families left out in turn: {folds.mean():.3f}")


if __name__ == "__main__":
    main()
