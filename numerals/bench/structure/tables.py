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


def _row(kind: str, name: str, scores: Sequence[Score], models: list[str]) -> list[object]:
    means = [fmean(s.accuracy for s in scores if s.model == model) for model in models]
    return [kind, name, len(scores) // len(models), *means]
