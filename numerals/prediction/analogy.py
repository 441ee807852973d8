"""Predicting a word by analogy: take attested words of its build, swap their operands, and vote."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from numerals.annotation import Morph, Sound, Sounds
from numerals.learning.languages import Analysed
from numerals.phonology.classes import is_vowel
from numerals.prediction.patterns import CLEAR, STACKED, Analogy, Operand, Pattern, Patterns
from numerals.prediction.splicing import (
    Change,
    Pieces,
    SplicedWord,
    changed,
    changes,
    sounds_of,
    without_one,
)

MOST_ANALOGIES = 12
MOST_VARIANTS = 4
_FAINT = 0.06
# How much a form counts: if it is attested in a compound, had to be adapted, belongs to another
# series than the pattern, or meets its neighbour with another sound or kind of sound.
ATTESTED, ADAPTED, OTHER_SERIES, OTHER_SOUND, OTHER_KIND = 1.5, 0.7, 0.3, 0.8, 0.3

# Round numbers are irregular more often than their neighbours let on.
_ROUND = 0.7
_CONFIDENCE_WEIGHTS = (-7.4, 1.4, 1.6, 4.7, 2.4, 1.5)

_Filler = tuple[float, SplicedWord]


class Predictor:
    def __init__(self, analysed: Analysed) -> None:
        words = {SplicedWord.of(r.entry, analysis) for r, analysis in analysed.attested if r.entry}
        attested = defaultdict(list)
        for word in sorted(words, key=lambda w: (w.formula.value, w.sounds, repr(w.pieces))):
            attested[word.formula.value].append(word)
        self.attested = {number: found[:MOST_VARIANTS] for number, found in attested.items()}
        self.patterns = Patterns(self.attested)
        links = (piece for p in self.patterns.all for piece in p.word.pieces[p.link])
        self._linkers = {piece.morph.surface: piece for piece in links}
        self.best_analogy: dict[int, Analogy] = {}
        self._predicted: dict[int, list[SplicedWord]] = {}

    def predict(self, number: int) -> list[SplicedWord]:
        """Candidates for a number that the list lacks, the likeliest first; none if declined."""
        if number not in self._predicted:
            self._predicted[number] = []  # No word is its own part.
            self._predicted[number] = self._vote(number)
        return self._predicted[number]

    def missing_parts(self, analogy: Analogy) -> list[int]:
        pattern = analogy.pattern
        pairs = ((analogy.head, pattern.head.value), (analogy.other, pattern.other.value))
        return [new for new, old in pairs if new != old and not self.knows(new)]

    def knows(self, number: int) -> bool:
        return bool(self._words_for(number))

    def _words_for(self, number: int) -> list[SplicedWord]:
        return self.attested.get(number) or self.predict(number)[:1]

    def _vote(self, number: int) -> list[SplicedWord]:
        votes: dict[Sounds, list[_Filler]] = defaultdict(list)
        analogies = self.patterns.analogies(number)[:MOST_ANALOGIES]
        # Latin 99 is "one from a hundred": without that word, a faint analogy is a wild guess.
        usable = [
            analogy
            for analogy in analogies
            if analogy.weight >= _FAINT * analogies[0].weight and not self.missing_parts(analogy)
        ]
        for analogy in usable:
            for weight, word in self._spliced(analogy):
                votes[word.sounds].append((weight * analogy.weight, word))
        totals = {sounds: sum(weight for weight, _ in found) for sounds, found in votes.items()}
        if not totals:
            return []
        self.best_analogy[number] = usable[0]
        best, everything = max(totals.values()), sum(totals.values())
        confidence = self._confidence(usable[0], best / everything)
        # The rivals share what the first leaves.
        scale = min(confidence / best, (1 - confidence) / max(everything - best, 1e-9))
        ranked = sorted(totals, key=lambda sounds: (-totals[sounds], sounds))
        words = [max(votes[sounds], key=lambda vote: vote[0])[1] for sounds in ranked]
        chances = [confidence, *(totals[sounds] * scale for sounds in ranked[1:])]
        return [
            replace(word, confidence=chance * words[0].confidence)
            for word, chance in zip(words, chances, strict=True)
        ]

    def _confidence(self, best: Analogy, share: float) -> float:
        evidence = self._evidence(best, share)
        log_odds = sum(a * b for a, b in zip(evidence, _CONFIDENCE_WEIGHTS, strict=True))
        return (_ROUND if best.pattern.operator == "*" else 1) / (1 + math.exp(-log_odds))

    def _evidence(self, best: Analogy, share: float) -> tuple[float, ...]:
        """Trust is due where the votes agree, and the series keeps its parts as they are."""
        pattern = best.pattern
        series = self.patterns.by_head[pattern.head.value]
        series = [p for p in series if (p.operator == "*") == (pattern.operator == "*")]
        inner = -1 if pattern.formula.head_first else 0
        edge = pattern.head.free[inner:][:1]
        return (
            1.0,
            share,
            fmean([sounds_of(p.other.pieces) == p.other.free for p in series]),
            fmean([p.head.likeness * p.other.likeness for p in series]),
            min(best.weight, 1.0),
            any(word.sounds[inner:][:1] == edge for word in self._words_for(best.head)),
        )

    def _spliced(self, analogy: Analogy) -> Iterator[_Filler]:
        pattern = analogy.pattern
        others = self._fillers(pattern, pattern.other, analogy.other)
        for head_weight, head in self._fillers(pattern, pattern.head, analogy.head):
            for other_weight, other in others:
                pieces = _joined(pattern, head.pieces, other.pieces)
                formula = pattern.formula_with(head.formula, other.formula)
                confidence = head.confidence * other.confidence
                yield head_weight * other_weight, SplicedWord(pieces, formula, confidence)

    def _fillers(self, pattern: Pattern, operand: Operand, number: int) -> list[_Filler]:
        """The forms that a number may take in the place of an operand."""
        if number == operand.value:
            return [(1.0, SplicedWord(operand.pieces, operand.formula))]
        is_head = operand is pattern.head
        inner = -1 if is_head == pattern.formula.head_first else 0
        words = self._words_for(number)
        if is_head and pattern.operator == "*":
            words = [without_one(word) for word in words]
        cognates = {piece.cognate for piece in operand.pieces}
        fillers = []
        for word in words:
            weight = _likeness_of_edge(word.sounds[inner], operand.free[inner])
            if len(words) > 1:
                related = any(piece.cognate in cognates for piece in word.pieces)
                both_simple = len(word.formula.parts) == len(operand.formula.parts) == 1
                weight *= 1 if related or both_simple else OTHER_SERIES
                weight *= STACKED if self.patterns.is_sum(word) else 1
            # What happens to "ten" after a score says nothing of "fifteen".
            alike = is_head or max(number, operand.value) < 10
            pieces = self._adapted(word.pieces, pattern, operand) if alike else word.pieces
            weight *= 1 if sounds_of(operand.pieces) == operand.free else ADAPTED
            fillers.append((weight, SplicedWord(pieces, word.formula, word.confidence)))
        if is_head and pattern.operator != "*":
            fillers += self._bound_heads(pattern, number)
        weights = [weight for weight, _ in fillers]
        return [(weight * min(1, max(weights)) / sum(weights), word) for weight, word in fillers]

    def _bound_heads(self, pattern: Pattern, number: int) -> list[_Filler]:
        """The forms that a head has in attested words, if it meets a like sound there."""
        inner = 0 if pattern.formula.head_first else -1
        bound = [
            (_likeness_of_edge(p.other.free[inner], pattern.other.free[inner]), p.head)
            for p in self.patterns.by_head.get(number, ())
            if p.operator != "*" and p.formula.head_first == pattern.formula.head_first
            if p.head.likeness >= CLEAR and p.head.heard and p.other.free and pattern.other.free
        ]
        bound = sorted(bound, key=lambda item: -item[0])[:MOST_VARIANTS]
        return [(ATTESTED * fit / len(bound), SplicedWord(h.pieces, h.formula)) for fit, h in bound]

    def _adapted(self, pieces: Pieces, pattern: Pattern, operand: Operand) -> Pieces:
        """Change a word as the operand of the pattern was changed, as far as that carries over."""
        for change in changes(operand.free, sounds_of(operand.pieces), sounds_of(pieces)):
            sounds = sounds_of(pieces)
            if not change.old:
                # A sound that the pattern adds to a unit is that unit's own business.
                if operand is pattern.head and change.edge(sounds, len(change.new)) != change.new:
                    pieces = changed(pieces, change)
            elif (
                len(change.old) < len(sounds) and change.edge(sounds, len(change.old)) == change.old
            ):
                pieces = changed(pieces, change)
            elif (
                operand is pattern.head
                and change.at_end == pattern.formula.head_first
                and len(change.old) == 1 < len(sounds)
            ):
                pieces = self._at_junction(pieces, change, pattern)
        return pieces

    def _at_junction(self, pieces: Pieces, change: Change, pattern: Pattern) -> Pieces:
        """Carry a change over to a head that meets its neighbour with another sound."""
        edge = change.edge(sounds_of(pieces), 1)
        series = [
            p
            for p in self.patterns.by_head[pattern.head.value]
            if (p.operator, p.formula.head_first) == (pattern.operator, pattern.formula.head_first)
        ]
        edges = {change.edge(sounds_of(p.head.pieces), 1) for p in series}
        unlinked = not pattern.word.pieces[pattern.link]
        lost_link = unlinked and any(p.word.pieces[p.link] for p in series)
        if not change.new:
            # A vowel that only some words of the series lose is lost to its neighbour.
            if change.old in edges and is_vowel(change.old[0]) and is_vowel(edge[0]):
                return changed(pieces, change._replace(old=edge))
        elif edge != change.new and (lost_link or edges & self._linkers.keys()):
            # The old head has fused with a linker, which the new one keeps apart.
            if linker := self._linkers.get(change.new):
                return (*pieces, linker) if change.at_end else (linker, *pieces)
            return changed(pieces, change._replace(old=()))
        return pieces


def _likeness_of_edge(one: str, other: str) -> float:
    return 1.0 if one == other else OTHER_SOUND if is_vowel(one) == is_vowel(other) else OTHER_KIND


def _joined(pattern: Pattern, head: Pieces, other: Pieces) -> Pieces:
    step = 1 if pattern.formula.head_first else -1
    old_first, old_second = (pattern.head, pattern.other)[::step]
    first, second = (
        (new[0]._replace(spaced=old.pieces[0].spaced), *new[1:]) if new and old.pieces else new
        for new, old in zip((head, other)[::step], (old_first, old_second), strict=True)
    )
    pieces = pattern.word.pieces
    link = _linked(sounds_of(old_first.pieces)[-1:], sounds_of(first)[-1:], pieces[pattern.link])
    return (
        *pieces[: old_first.span.start],
        *first,
        *link,
        *second,
        *pieces[old_second.span.stop :],
    )


def _linked(old_edge: Sounds, edge: Sounds, link: Pieces) -> Pieces:
    """A linker of one sound is not said twice after the same sound, and is heard after another."""
    if not link or edge == old_edge:
        return link
    morph = link[0].morph
    if morph.surface == edge and edge and not is_vowel(edge[0]):
        return (*changed(link[:1], Change(False, edge, ())), *link[1:])
    if not morph.surface and morph.underlying == old_edge:
        heard = Morph(tuple(Sound.aligned(sound, sound) for sound in old_edge))
        return (link[0]._replace(morph=heard), *link[1:])
    return link
