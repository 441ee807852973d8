"""Estimating the weights of the model from lessons. `fit.py` runs it."""

from collections import Counter, defaultdict
from functools import partial

import numpy as np

from numerals.learning.affixes import Morphs
from numerals.learning.allomorphy import Allomorphy
from numerals.learning.assembling import Assembler
from numerals.learning.network import Network
from numerals.learning.parsing import ROUNDS, normalised, parse, shortlist

# Chosen among two dozen trials, by cross-validation on these same lists.
SETTINGS = {
    "units": 32,
    "members": 3,
    "rounds": len(ROUNDS),
    "epochs": 6,
    "decay": 0.05,
    "dropout": 0.08,
    "morph units": 16,
    "morph decay": 0.1,
    # What one list of each source weighs.
    "cosinus": 8.0,
    "made up": 0.5,
    "numeralbank": 1.0,
}


def weight_of(lesson, settings):
    weight = next(w for name, w in settings.items() if lesson.source.startswith(name))
    return weight / 2 if lesson.source.endswith("corrected") else weight


def averaged(batches, members, *settings):
    """The mean of several networks is one wider network, and depends less on chance.

    A batch is evidence, and the loss's slope by its log odds.
    """
    sample = np.concatenate([rows[:: max(1, len(batches) // 20)] for rows, _ in batches], dtype="f")
    mean, spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.3)
    batches = [((rows.astype("f") - mean) / spread, slope) for rows, slope in batches]
    hidden, thresholds, output, direct, bias = zip(
        *(trained(batches, seed, *settings) for seed in range(members)), strict=True
    )
    hidden, direct = np.hstack(hidden) / spread[:, None], np.mean(direct, 0) / spread
    thresholds, bias = np.hstack(thresholds) - mean @ hidden, np.mean(bias) - mean @ direct
    layers = hidden, thresholds, np.hstack(output) / members, direct, bias
    return Network(*(np.round(layer, 3) for layer in layers))


def trained(batches, seed, units, epochs, decay, dropout):
    """Adam with weight decay. Dropout hides some kinds of evidence from a whole batch."""
    draw = np.random.default_rng(seed)
    size = batches[0][0].shape[1]
    shapes = [(size, units), (units,), (units,), (size,), ()]
    scales = [size**-0.5, 0, 0.1, 0, 0]
    layers = [
        np.array(draw.normal(0, scale, shape), "f")
        for shape, scale in zip(shapes, scales, strict=True)
    ]
    first, second = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = max(epochs * len(batches), 400)
    order = np.concatenate(
        [draw.permutation(len(batches)) for _ in range(steps // len(batches) + 1)]
    )
    for step, index in enumerate(order[:steps], 1):
        rows, slope_of = batches[index]
        kept = (draw.random((size, 1), "f") >= dropout) / np.float32(1 - dropout)
        hidden, thresholds, output, direct, bias = layers
        active = np.maximum(rows @ (hidden * kept) + thresholds, 0)
        slope = slope_of(active @ output + rows @ (direct * kept[:, 0]) + bias).astype("f")
        back = np.outer(slope, output) * (active > 0)
        slopes = [
            rows.T @ back * kept,
            back.sum(axis=0),
            slope @ active,
            slope @ rows * kept[:, 0],
            slope.sum(),
        ]
        rate = 0.02 * min(step / 20, 1 - step / steps)
        for layer, m, v, g in zip(layers, first, second, slopes, strict=True):
            m += 0.1 * (g - m)
            v += 0.01 * (g * g - v)
            layer -= rate * (
                m / (np.sqrt(v / (1 - 0.99**step)) + 1e-8) + decay * layer * (layer.ndim > 0)
            )
    return [layer.astype(float) for layer in layers]


def chooser(items, settings):
    """Each item has a lesson, and for some of its rows the evidence, the word and what is right.

    The loss is that of all right rows together, since a gloss does not say where to cut.
    """
    draw = np.random.default_rng(0)
    words = []
    for lesson, evidence, word, right in items:
        starts = np.flatnonzero(np.diff(word, prepend=-1))
        weights = lesson.weights * weight_of(lesson, settings)
        for start, end in zip(starts, [*starts[1:], len(word)], strict=True):
            if 0 < right[start:end].sum() < end - start and (weight := weights[word[start]]):
                words.append((evidence[start:end], right[start:end], weight))
    batches = []
    for chunk in np.array_split(draw.permutation(len(words)), max(1, len(words) // 256)):
        evidence, right, weights = zip(*(words[index] for index in chunk), strict=True)
        word = np.repeat(np.arange(len(chunk)), list(map(len, right)))

        slope = partial(_choice_slope, word, np.concatenate(right), np.array(weights)[word])
        batches.append((np.concatenate(evidence), slope))
    return averaged(
        batches,
        settings["members"],
        settings["units"],
        settings["epochs"],
        settings["decay"],
        settings["dropout"],
    )


def _choice_slope(word, right, weights, odds):
    return weights * (normalised(odds, word) - normalised(odds - 50.0 * ~right, word))


def classifier(cases, units, decay, dropout=0.0):
    """Each case is its evidence, the share of it that is true, and its weight."""
    evidence, truth, weights = map(np.array, zip(*cases, strict=True))
    order = np.random.default_rng(0).permutation(len(cases))
    batches = [
        (
            evidence[rows],
            lambda odds, rows=rows: weights[rows] * (1 / (1 + np.exp(-odds)) - truth[rows]),
        )
        for rows in np.array_split(order, max(1, len(cases) // 2048))
    ]
    return averaged(batches, 4 if units else 1, units, 20, decay, dropout)


def fit_parser(lessons, settings):
    lessons = [lesson for lesson in lessons if lesson.candidates]
    items = [(lesson, lesson.evidence, lesson.candidates.word, lesson.right) for lesson in lessons]
    priors = {
        "parse": chooser(
            items,
            settings | {"members": 1, "epochs": 2, "dropout": 0.0},
        )
    }
    states = [
        list(shortlist(one.candidates, priors["parse"].log_odds(one.evidence))) for one in lessons
    ]
    for name in ROUNDS[: settings["rounds"]]:
        items = [
            (
                lesson,
                np.hstack([lesson.evidence[rows], agreement.evidence(chances)]).astype(np.float16),
                lesson.candidates.word[rows],
                lesson.right[rows],
            )
            for lesson, (rows, _, chances, agreement) in zip(lessons, states, strict=True)
        ]
        priors[name] = chooser(items, settings)
        for state, (_, evidence, word, _) in zip(states, items, strict=True):
            state[2] = normalised(priors[name].log_odds(evidence) + state[1], word)
    return priors


def parsed(lesson, priors):
    parses = dict(zip(lesson.candidates.words, parse(lesson.candidates, priors), strict=True))
    return Assembler(lesson.words, parses, lesson.alphabet).trees


def affix_cases(lesson, trees, weight):
    """A cut inside a morph is as true as the share of the morph's uses that have it in the gold."""
    uses, cut = Counter(), Counter()
    for word, tree in zip(lesson.words, trees, strict=True):
        gold = lesson.gold[word[:2]][0]
        edges = gold.edges
        stems = [e for e, piece in zip(edges, gold.pieces, strict=False) if piece.value is not None]
        for piece, start in zip(tree.pieces, tree.edges, strict=False):
            uses[piece[:2]] += 1
            for edge in edges:
                before = any(start <= stem < edge for stem in stems)
                after = any(edge <= stem < start + len(piece.text) for stem in stems)
                cut[piece[:2], edge - start, True] += before or not after
                cut[piece[:2], edge - start, False] += after or not before
    morphs = Morphs(lesson.words, trees, lesson.alphabet)
    for found, evidence in zip(morphs.cuts, morphs.evidence, strict=True):
        if count := uses[found.morph]:
            yield evidence, cut[found] / count, weight * (count / uses.total()) ** 0.5


def allomorph_cases(lesson):
    trees = [lesson.gold[word[:2]][0] for word in lesson.words]
    cognates = defaultdict(Counter)
    for tree, identifiers in lesson.gold.values():
        for piece, cognate in zip(tree.pieces, identifiers, strict=False):
            cognates[piece[:2]][cognate] += 1
    allomorphy = Allomorphy(lesson.words, trees, lesson.alphabet)
    for pair, evidence in zip(allomorphy.pairs, allomorphy.evidence, strict=True):
        one, other = (cognates[morph] for morph in pair)
        if one and other:
            same = (
                sum(one[cognate] * other[cognate] for cognate in one) / one.total() / other.total()
            )
            yield evidence, same, min(one.total(), other.total()) ** 0.5


def fitted(lessons, settings=SETTINGS):
    """All but the confidence, which must be fitted on lists that the rest has not seen."""
    lessons = [lesson for lesson in lessons if weight_of(lesson, settings)]
    priors = fit_parser(lessons, settings)
    cases = [
        case
        for lesson in lessons
        if lesson.annotated and lesson.candidates
        for case in affix_cases(lesson, parsed(lesson, priors), weight_of(lesson, settings))
    ]
    regularised = settings["morph decay"], settings["dropout"]
    priors["affix"] = classifier(cases, settings["morph units"], *regularised)
    surface = [one for one in lessons if one.source.endswith(("surface", "made up"))]
    cases = [case for lesson in surface for case in allomorph_cases(lesson)]
    return priors | {"allomorph": classifier(cases, settings["morph units"] // 2, *regularised)}
