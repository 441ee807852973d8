"""Running what a TiMBL command line asks for."""

import logging
import random
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from numerals.errors import InputError
from numerals.io.output import write_file
from numerals.io.text import read_text
from numerals.mbl.answers import Decision
from numerals.mbl.kernels import EPSILON
from numerals.mbl.learner import Learner
from numerals.mbl.timbl.formats import Instances, read_instances
from numerals.mbl.timbl.options import Options
from numerals.mbl.timbl.output import detailed_lines, prediction_lines, score_lines, score_text
from numerals.mbl.timbl.weights import weights_text
from numerals.mbl.vectors import Vectors

# TiMBL forgets these flags of the command line when it reads an option file.
_PER_LINE = ("m", "k", "d", "L")
_TRAINING_FLAGS = ("f", "F", "l", "s", "occurrences", "T")


def run_experiment(words: Sequence[str]) -> Iterator[str]:
    """Write the files that TiMBL would write for these words, yielding a report line by line."""
    options = Options().updated(words).checked()
    if "f" not in options.given:
        raise InputError("name the training file with -f; see numerals mbl --help")
    test = options.given.get("t", "")
    if test == "cross_validate":
        yield from _cross_validate(options)
        return
    runs = (
        _option_lines(Path(options.path(test[1:])), options) if test.startswith("@") else [options]
    )
    train = _read(options.given["f"], options, "train")
    inputs = [name for run in (options, *runs) for name in run.inputs]
    for run in runs:
        learner = _fit(train, run)
        yield from _weights(learner, run, inputs)
        if run.given.get("t") == "leave_one_out":
            name = run.default_output(run.given["f"], "LOO")
            yield from _test(learner, train, None, run, _target(run, name, inputs))
        elif "t" in run.given:
            items = _read(run.given["t"], run, "test", train)
            name = run.default_output(run.given["t"], "IB1")
            yield from _test(learner, train, items, run, _target(run, name, inputs))


def _option_lines(path: Path, options: Options) -> list[Options]:
    runs, current = [], options
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        try:
            fresh = replace(options.without(*_PER_LINE, "t", "o"), verbosity=current.verbosity)
            kept = {"%": ""} if "%" in current.given else {}
            current = replace(fresh, given=fresh.given | kept).updated(_words(line)).checked()
        except ValueError as error:
            raise InputError(str(error), path, number) from None
        if "t" not in current.given:
            raise InputError("each line must name a test file with -t", path, number)
        for flag in _TRAINING_FLAGS:
            if current.given.get(flag) != options.given.get(flag):
                raise InputError(f"-{flag} belongs on the command line", path, number)
        for flag in sorted((options.given.keys() - current.given.keys()) & {*_PER_LINE}):
            message = "%s:%d: as in TiMBL, -%s of the command line does not apply; repeat it here"
            logging.getLogger(__name__).warning(message, path, number, flag)
        runs.append(current)
    if not runs:
        raise InputError("holds no line of options", path)
    return runs


def _words(line: str) -> list[str]:
    """A backslash is part of a path. Double quotes keep one with spaces together."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.escape, words.commenters, words.quotes = True, "", "", '"'
    return list(words)


def _cross_validate(options: Options) -> Iterator[str]:
    listing = Path(options.path(options.given["f"]))
    names = [line.strip() for line in read_text(listing).splitlines() if line.strip()]
    if len(names) < 2 or not Path(options.path(names[0])).exists():
        raise InputError("must list two fold files or more, one a line", listing)
    if "o" in options.given:
        raise InputError("cross_validate writes FOLD.cv for each fold; leave out -o")
    folds = [_read(names[0], options, "train")]
    folds += [_read(name, options, "train", folds[0]) for name in names[1:]]
    inputs = [*options.inputs, *map(options.path, names)]
    options = options.updated(["+%"])
    # TiMBL reads the first fold last, and keeps the order in which it met the classes.
    read = [*folds[1:], folds[0]]
    classes = list(dict.fromkeys(label for fold in read for label in fold.y))
    for name, fold in zip(names, folds, strict=True):
        train = _joined([other for other in read if other is not fold], classes)
        learner = _fit(train, options)
        yield from _weights(learner, options, inputs)
        yield from _test(learner, train, fold, options, _target(options, f"{name}.cv", inputs))


def _joined(parts: Sequence[Instances], classes: Sequence[str]) -> Instances:
    """All items, led by the first of each class in the given order."""
    y = np.concatenate([part.y for part in parts])
    first = {label: item for item, label in reversed(list(enumerate(y)))}
    leaders = [first[label] for label in classes if label in first]
    order = np.append(leaders, np.delete(np.arange(len(y)), leaders))
    X = Vectors.joined([part.X for part in parts])
    numbers = [part.numbers for part in parts if part.numbers is not None]
    ordered = np.concatenate(numbers)[order] if numbers else None
    return Instances(X[order], y[order], ordered, parts[0].format)


def _read(path: str, options: Options, role: str, like: Instances | None = None) -> Instances:
    return read_instances(
        options.path(path),
        like.format if like else options.format,
        width=options.number("l", 1) if "l" in options.given else None,
        target=options.number("T", 1) if "T" in options.given else None,
        numbered=options.numbered(role),
        n_features=like.X.shape[1] if like else None,
    )


def _fit(train: Instances, options: Options) -> Learner:
    # As in TiMBL, IGTree reads exemplar weights but has no distances to apply them to.
    weighted = options.given.get("s") == "" and options.algorithm != "igtree"
    return options.learner(train.X).fit(
        train.X,
        train.y,
        counts=train.numbers if "occurrences" in options.given else None,
        exemplar_weights=train.numbers if weighted else None,
    )


def _weights(learner: Learner, options: Options, inputs: Sequence[str]) -> Iterator[str]:
    if "s" not in options.verbosity:
        for number, weight in enumerate(learner.feature_weights_, 1):
            yield f"Feature {number}\t : {weight:.15f}"
    if "W" in options.given:
        target = _unread(Path(options.given["W"]), inputs)
        write_file(target, weights_text(learner.training_).encode())


def _test(
    learner: Learner, train: Instances, test: Instances | None, options: Options, target: Path
) -> Iterator[str]:
    """Classify `test`, or else the training items by leaving each out."""
    mode = "refit" if test else _leave_one_out_mode(learner, options)
    items, listed = test or train, "n" in options.verbosity
    if options.verbosity & {"db", "di", "n"} or options.given.keys() & {"G", "R"}:
        if listed and learner.algorithm == "igtree":
            raise InputError("+v n needs -a0, since IGTree has no neighbours")
        if test:
            decisions = learner.explain(test.X, neighbours=listed)
        else:
            decisions = learner.explain_left_out(neighbours=listed, mode=mode)
        predicted = _winners(decisions, options)
        ignored = [metric == "ignore" for metric in learner.metric]
        lines = prediction_lines(items, predicted)
        lines = list(detailed_lines(lines, decisions, train, ignored, options))
    else:
        labels = learner.predict(test.X) if test else learner.leave_one_out(mode=mode)
        predicted = labels.tolist()
        lines = prediction_lines(items, predicted)
    write_file(target, ("\n".join(lines) + "\n").encode())
    yield f"Writing output in:          {target}"
    classes = list(dict.fromkeys(train.y))
    yield from score_lines(items.y.tolist(), predicted, classes, options.verbosity)
    if "%" in options.given:
        write_file(_score_file(target, options), score_text(items.y.tolist(), predicted).encode())


def _leave_one_out_mode(learner: Learner, options: Options) -> str:
    if "sloppy" not in options.given:
        return "timbl" if "timbl-leak" in options.given else "refit"
    if {"mvdm", "jeffrey", "jensen-shannon"} & {*learner.metric}:
        message = "--sloppy lets each item's class leak into -mM, -mJ and -mS; drop it to be right"
        logging.getLogger(__name__).warning(message)
    return "sloppy"


def _score_file(target: Path, options: Options) -> Path:
    """As in TiMBL, .% replaces the suffix, but follows that of a fold."""
    is_fold = options.given["t"] == "cross_validate"
    return target.with_name(f"{target.name if is_fold else target.stem}.%")


def _winners(decisions: Sequence[Decision], options: Options) -> list[str]:
    if "R" not in options.given:
        return [decision.label for decision in decisions]
    draw = random.Random(options.number("R", 0, lowest=0)).choice
    return [
        draw([label for label, n in votes.items() if votes[winner] - n < EPSILON])
        for winner, _, votes, _ in decisions
    ]


def _target(options: Options, default: str, inputs: Sequence[str]) -> Path:
    path = Path(options.given.get("o", default))
    path = Path(options.given["O"], path.name) if "O" in options.given else path
    if "W" in options.given and path.resolve() == Path(options.given["W"]).resolve():
        raise InputError("is named for both the weights and the predictions; choose two", path)
    if "%" in options.given:
        _unread(_score_file(path, options), inputs)
    return _unread(path, inputs)


def _unread(path: Path, inputs: Sequence[str]) -> Path:
    if path.is_file() and any(Path(name).is_file() and path.samefile(name) for name in inputs):
        raise InputError("is an input of this run; write to another file", path)
    return path
