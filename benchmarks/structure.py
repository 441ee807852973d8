"""Parts and prediction accuracy for docs/: `python benchmarks/structure.py DATA`.

Takes about two minutes.
"""

import random
import sys
from pathlib import Path
from statistics import fmean

from confidence import by_band
from pages import write_blocks

from numerals.bench.structure import scores
from numerals.bench.structure.tables import accuracy_table, language_table
from numerals.io.corpus import load
from numerals.learning.languages import analyse_rows
from numerals.prediction.analogy import Predictor
from numerals.prediction.elicitation import questions
from numerals.tables import Table, render


def reliability(outcomes, unit):
    return Table(["confidence", unit, "right"], [band for band in by_band(outcomes) if band[1]])


def guesses(readings, given, elicit=0):
    """The confidence of each first guess and whether it is right, and the questions."""
    known = [reading for reading in readings if reading.entry.number in given]
    predictor = Predictor(analyse_rows(known))
    attested = {(reading.entry.number, reading.entry.sounds) for reading in readings}
    missing = sorted({number for number, _ in attested if 30 < number < 100} - given)
    outcomes = [
        (word.confidence, (number, word.sounds) in attested) if word else (0, False)
        for number in missing
        for word in [next(iter(predictor.predict(number)), None)]
    ]
    asked = [question.number for question in questions("", predictor, missing, elicit)]
    return outcomes, missing, asked


def elicitation(lists):
    """How the other words fare once five more are known."""
    accuracies = {}
    for readings in lists:
        _, missing, asked = guesses(readings, scores.GIVEN, elicit=5)
        choices = [("none", []), ("the next five", missing[:5]), ("the five suggested", asked)]
        choices[2:2] = [("five at random", random.Random(s).sample(missing, 5)) for s in range(5)]
        for name, numbers in choices:
            outcomes, *_ = guesses(readings, scores.GIVEN | set(numbers))
            accuracies.setdefault(name, []).append(fmean(right for _, right in outcomes))
    return {name: fmean(found) for name, found in accuracies.items()}


def prediction_tables(data, bank):
    cosinus = load(data / "cosinus-99")
    found, elsewhere = (scores.prediction_accuracy(corpus) for corpus in (cosinus, bank))
    summary = accuracy_table(found, "")
    rows = [["cosinus-99 (tuned on)", *summary.rows[0][2:]]]
    rows += [
        [f"Numeralbank, {row[1]} families", *row[2:]]
        for row in accuracy_table(elsewhere, "").rows
        if row[0] == "families" and row[1] != "not given"
    ]
    lists = [scores.unannotated(system) for system in cosinus.systems]
    outcomes = [pair for readings in lists for pair in guesses(readings, scores.GIVEN)[0]]
    complete = {score.language for score in elsewhere}
    others = [scores.unannotated(s) for s in bank.systems if s.language.id in complete]
    here, there = elicitation(lists), elicitation(others)
    elicited = [[name, here[name], there[name]] for name in here]
    return {
        "prediction": Table(["data", *summary.columns[2:]], rows, digits=3),
        "languages": language_table(found, ""),
        "prediction-confidence": reliability(outcomes, "words"),
        "elicitation": Table(["also given", "cosinus-99", "Numeralbank"], elicited, digits=3),
    }


def blocks(data):
    bank = load(data / "numeralbank")
    pages = {
        "annotate.md": {
            "parts": accuracy_table(scores.parts_accuracy(data / "numeralbank", jobs=None), "")
        },
        "predict.md": prediction_tables(data, bank),
    }
    return {
        (page, name): render(table, "markdown")
        for page, tables in pages.items()
        for name, table in tables.items()
    }


if __name__ == "__main__":
    write_blocks(blocks(Path(sys.argv[1])))
