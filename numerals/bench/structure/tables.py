"""Accuracies for people: by base, by macroarea, and over all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

from numerals.bench.structure.scores import MODEL, Score
from numerals.tables import Table

_FEWEST = 10


def accuracy_table(scores: Sequence[Score], title: str) -> Table:
    """Averages over languages. Groups of fewer than ten are pooled."""
    models = list(dict.fromkeys(score.model for score in scores))
    ours = [score for score in scores if score.model == MODEL]
    groupings: dict[str, Callable[[Score], str]] = {
        "families": lambda score: score.families,
        "macroarea": lambda score: score.macroarea,
        "base": lambda score: score.base,
    }
    rows = [_row("all", "", scores, models)]
    for kind, key in groupings.items():
        sizes = Counter(map(key, ours))
        groups = defaultdict(list)
        for score in scores:
            name = key(score) if sizes[key(score)] >= _FEWEST or len(sizes) < 5 else "other"
            groups[name if key(score) else "not given"].append(score)
        if len(groups) > 1:
            names = sorted(groups, key=lambda name: (name in ("other", "not given"), name))
            rows += [_row(kind, name, groups[name], models) for name in names]
    return Table(["by", "group", "languages", *models], rows, title, digits=3)


def language_table(scores: Sequence[Score], title: str) -> Table:
    """The languages in which some model makes a mistake."""
    by_language: dict[str, dict[str, Score]] = defaultdict(dict)
    for score in scores:
        by_language[score.language][score.model] = score
    models = list(dict.fromkeys(score.model for score in scores))
    rows = [
        [language, *(found[model].accuracy for model in models), found[MODEL].confidence]
        for language, found in by_language.items()
        if any(score.accuracy < 1 for score in found.values())
    ]
    note = f"All words are right in the other {len(by_language) - len(rows)} languages."
    return Table(["language", *models, "mean confidence"], rows, title, [note])


def _row(kind: str, name: str, scores: Sequence[Score], models: list[str]) -> list[object]:
    means = [fmean(s.accuracy for s in scores if s.model == model) for model in models]
    return [kind, name, len(scores) // len(models), *means]
