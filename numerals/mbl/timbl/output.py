"""TiMBL's output files and scores."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from numerals.arrays import as_numbers
from numerals.errors import InputError
from numerals.mbl.answers import Decision, Neighbour
from numerals.mbl.kernels import EPSILON
from numerals.mbl.timbl.formats import SEPARATORS, Instances
from numerals.mbl.timbl.options import Options

Votes = Mapping[str, float]
_NEIGHBOURS_SHOWN = 500


def prediction_lines(test: Instances, predicted: Sequence[str]) -> list[str]:
    separator = SEPARATORS[test.format]
    return list(map(separator.join, zip(*test.X.by_feature(), test.y, predicted, strict=True)))


def detailed_lines(
    lines: Sequence[str],
    decisions: Sequence[Decision],
    train: Instances,
    ignored: Sequence[bool],
    options: Options,
) -> Iterator[str]:
    """Prediction lines with what `+v db+di+n` adds."""
    normalise = _normaliser(options.given.get("G"), list(dict.fromkeys(train.y)))
    shown = options.verbosity
    vectors = _neighbour_vectors(train, ignored) if "n" in shown else []
    for line, decision in zip(lines, decisions, strict=True):
        votes = f" {_distribution(normalise(decision.votes))}" if "db" in shown else ""
        distance = f"        {decision.distance:#.14g}" if "di" in shown else ""
        yield line + votes + distance
        ranks = groupby(decision.neighbours, lambda neighbour: neighbour.distance)
        for rank, (_, neighbours) in enumerate(ranks, 1):
            yield from _rank_lines(rank, list(neighbours), vectors, options)


def _neighbour_vectors(train: Instances, ignored: Sequence[bool]) -> list[str]:
    separator = SEPARATORS[train.format]
    columns = [
        ["-*-"] * len(column) if is_ignored else column
        for column, is_ignored in zip(train.X.by_feature(), ignored, strict=True)
    ]
    vectors = (separator.join(row) + separator for row in zip(*columns, strict=True))
    return [vector.replace(" ", r"\_") if separator == "\t" else vector for vector in vectors]


def _rank_lines(
    rank: int, neighbours: Sequence[Neighbour], vectors: Sequence[str], options: Options
) -> Iterator[str]:
    size = sum(neighbour.occurrences for neighbour in neighbours)
    one_each = options.given.get("s") == ""
    groups = [
        list(group)
        for _, group in groupby(neighbours, lambda n: n.items if one_each else vectors[n.items[0]])
    ]
    cut = f" (only {_NEIGHBOURS_SHOWN} shown)" if len(groups) >= _NEIGHBOURS_SHOWN else ""
    yield f"# k={rank}, {size} Neighbor(s) at distance: \t{neighbours[0].distance:#.14g}{cut}"
    for group in groups[:_NEIGHBOURS_SHOWN]:
        counts = _distribution({neighbour.label: neighbour.occurrences for neighbour in group})
        yield f"#\t{vectors[group[0].items[0]]}{counts if 'db' in options.verbosity else ' -*-'}"


def _distribution(votes: Votes) -> str:
    shown = (f"{label} {amount:#.6g}" for label, amount in votes.items() if amount >= EPSILON)
    return f"{{ {', '.join(shown)} }}"


def _normaliser(flag: str | None, classes: Sequence[str]) -> Callable[[Votes], Votes]:
    def shares(votes: Votes) -> Votes:
        total = sum(votes.values()) or 1.0
        return {label: amount / total for label, amount in votes.items()}

    if flag is None:
        return lambda votes: votes
    kind, _, factor = flag.lower().partition(":")
    added = float(as_numbers([factor or 1])[0])
    if kind in ("", "0", "probability"):
        return shares
    if kind in ("1", "addfactor") and added >= 0:
        return lambda votes: shares({label: votes.get(label, 0) + added for label in classes})
    if kind in ("2", "logprobability"):
        return lambda votes: shares({label: math.log10(1 + n) for label, n in votes.items()})
    raise InputError(f"-G {flag} is not supported; use 0, 1:FACTOR or 2")


def score_text(gold: Sequence[str], predicted: Sequence[str]) -> str:
    """The file of `+%`."""
    right = sum(map(str.__eq__, gold, predicted))
    return f"{100 * right / len(gold):g}\ntested {len(gold)} lines \ncorrect {right} lines \n"


def score_lines(
    gold: Sequence[str], predicted: Sequence[str], classes: Sequence[str], shown: frozenset[str]
) -> Iterator[str]:
    """Accuracy, and what `+v cs+cm+as` adds. Classes absent from training count as -*-."""
    known = set(classes)
    pairs = Counter(zip((g if g in known else "-*-" for g in gold), predicted, strict=True))
    if shown & {"cs", "cm", "as"}:
        yield from _class_lines(pairs, classes, "cs" in shown)
    right = sum(pairs[label, label] for label in classes)
    yield f"overall accuracy:        {right / len(gold):.6f}  ({right}/{len(gold)})"
    if "cm" in shown:
        yield "\nConfusion Matrix:"
        yield " " * 8 + "".join(f"{label:>6} " for label in classes)
        yield " " * 8 + "-------" * len(classes)
        for row in [*classes, "-*-"]:
            yield f"{row:>6} | " + "".join(f"{pairs[row, label]:>6} " for label in classes)


def _class_lines(
    pairs: Counter[tuple[str, str]], classes: Sequence[str], each: bool
) -> Iterator[str]:
    def ratio(part: float, whole: float) -> float:
        return part / whole if whole else math.nan

    actual, answered = Counter[str](), Counter[str]()
    for (gold, predicted), count in pairs.items():
        actual[gold] += count
        answered[predicted] += count
    if each:
        yield "Scores per Value Class:"
        yield "class  |\tTP\tFP\tTN\tFN\tprecision\trecall(TPR)\tFPR\t\tF-score\t\tAUC"
    averaged: dict[str, dict[str, float]] = {"F-Score beta=1": {}, "AUC": {}}
    for label in classes:
        hits = pairs[label, label]
        false, missed = answered[label] - hits, actual[label] - hits
        rejected = pairs.total() - hits - false - missed
        precision, recall = ratio(hits, hits + false), ratio(hits, hits + missed)
        false_rate = ratio(false, false + rejected)
        f_score = ratio(2 * precision * recall, precision + recall)
        area = (1 + recall - false_rate) / 2
        for scores, score in zip(averaged.values(), (f_score, area), strict=True):
            if not math.isnan(score):
                scores[label] = score
        if each:
            counts = (f"{count:>4}" for count in (hits, false, rejected, missed))
            rates = (precision, recall, false_rate, f_score, area)
            cells = [*counts, *(f"{rate:.5f} ".replace("nan", " (nan)") for rate in rates)]
            yield "\t".join([f"{label:>6} |", *cells])
    for name, scores in averaged.items():
        weighted = sum(score * actual[label] for label, score in scores.items())
        micro = ratio(weighted, sum(actual[label] for label in classes))
        yield f"{name}, microav:".ljust(25) + f"{micro:.6f}"
        yield f"{name}, macroav:".ljust(25) + f"{ratio(sum(scores.values()), len(scores)):.6f}"
