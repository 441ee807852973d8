"""Cutting an analysed word into its operands, and putting others in their place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from numerals.annotation import Annotation, Morph, Sound, Sounds
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula import Formula, Operation
from numerals.phonology.sequences import shared_start, shared_stretches


class Piece(NamedTuple):
    """A morph with its labels. `spaced` says that a space stands before it in writing."""

    morph: Morph
    cognate: int
    gloss: str
    value: int | None
    spaced: bool = False


Pieces = tuple[Piece, ...]


def sounds_of(pieces: Iterable[Piece]) -> Sounds:
    return tuple([sound for piece in pieces for sound in piece.morph.surface])


@dataclass(frozen=True)
class SplicedWord:
    """An attested or a predicted word, or the part of one that says an operand."""

    pieces: Pieces
    formula: Formula
    confidence: float = 1.0

    @classmethod
    def of(cls, entry: Entry, analysis: Analysis) -> "SplicedWord":
        word, pieces, position = analysis.annotation, [], 0
        for layers in zip(word.morphs, word.cognates, word.glosses, analysis.values, strict=True):
            pieces.append(
                Piece(*layers, spaced=position in entry.breaks and bool(layers[0].surface))
            )
            position += len(layers[0].surface)
        return cls(tuple(pieces), analysis.formula)

    @cached_property
    def sounds(self) -> Sounds:
        return sounds_of(self.pieces)

    @property
    def analysis(self) -> Analysis:
        morphs, cognates, glosses, values, _ = zip(*self.pieces, strict=True)
        return Analysis(
            Annotation(morphs, cognates, glosses), values, self.formula, self.confidence
        )

    @property
    def form(self) -> str:
        written = (" " * piece.spaced + "".join(piece.morph.surface) for piece in self.pieces)
        return "".join(written).strip()


def operand_spans(
    word: SplicedWord, size: int, citations: Sequence[Sequence[SplicedWord]]
) -> list[slice] | None:
    """The pieces of each operand, in the order spoken; the first operand has `size` parts.

    An affix at the edge of an operand belongs to it if its own word, in `citations`, has it too.
    """
    valued = [index for index, piece in enumerate(word.pieces) if piece.value is not None]
    if len(valued) != len(word.formula.parts):
        return None
    spans, floor = [], 0
    for own, words in zip((valued[:size], valued[size:]), citations, strict=True):
        start, stop = (own[0], own[-1] + 1) if own else (floor, floor)
        if own:
            leading = {p.cognate for w in words for p in _affixes(w.pieces)}
            trailing = {p.cognate for w in words for p in _affixes(w.pieces[::-1])}
            while start > floor and word.pieces[start - 1].cognate in leading:
                start -= 1
                leading.remove(word.pieces[start].cognate)
            while (
                stop < len(word.pieces)
                and stop not in valued
                and word.pieces[stop].cognate in trailing
            ):
                trailing.remove(word.pieces[stop].cognate)
                stop += 1
        spans.append(slice(start, stop))
        floor = stop
    return spans


def without_one(word: SplicedWord) -> SplicedWord:
    """The "hundred" of "one hundred", which is what gets multiplied."""
    formula = word.formula
    if not isinstance(formula, Operation) or (formula.operator, formula.other.value) != ("*", 1):
        return word
    spans = operand_spans(word, len(formula.operands[0].parts), [(), ()])
    pieces = word.pieces[spans[0 if formula.head_first else 1]] if spans else ()
    return SplicedWord(pieces, formula.head, word.confidence) if sounds_of(pieces) else word


def _affixes(pieces: Pieces) -> Pieces:
    return pieces[: next((i for i, piece in enumerate(pieces) if piece.value is not None), 0)]


class Change(NamedTuple):
    """At one edge of a word, `old` gives way to `new`."""

    at_end: bool
    old: Sounds
    new: Sounds

    def edge(self, sounds: Sounds, size: int) -> Sounds:
        return sounds[len(sounds) - size :] if self.at_end else sounds[:size]


def changes(free: Sounds, bound: Sounds, target: Sounds) -> tuple[Change, ...]:
    """What happens at the edges of a word as it becomes part of another, in the target's terms."""
    if free == bound:
        return ()
    start, end = shared_start(free, bound), shared_start(free[::-1], bound[::-1])
    # A change anywhere in an end that the target has too carries over whole.
    if start and shared_start(free[::-1], target[::-1]) >= len(free) - start > 0:
        return (Change(True, free[start:], bound[start:]),)
    if end and shared_start(free, target) >= len(free) - end > 0:
        return (Change(False, free[:-end], bound[:-end]),)
    blocks = shared_stretches(free, bound)
    if not blocks:
        return (Change(True, free, bound),)
    first, last = blocks[0], blocks[-1]
    before = Change(False, free[: first.a], bound[: first.b])
    after = Change(True, free[last.a + last.size :], bound[last.b + last.size :])
    return tuple(change for change in (before, after) if change.old or change.new)


def changed(pieces: Pieces, change: Change) -> Pieces:
    """The surface changes, and every underlying sound stays."""
    step = -1 if change.at_end else 1
    ordered = [list(piece.morph.sounds[::step]) for piece in pieces[::step]]
    places = [(sounds, i) for sounds in ordered for i, sound in enumerate(sounds) if sound.surface]
    # Counted from the edge: what is lost or added is outermost.
    lost = len(change.old) - len(change.new)
    new = ("",) * lost + change.new[::step]
    added, kept = new[: max(-lost, 0)], new[max(-lost, 0) :]
    for (sounds, index), surface in zip(places, kept, strict=False):
        sounds[index] = Sound.aligned(surface, sounds[index].underlying)
    ordered[0][:0] = [Sound.aligned(surface, "") for surface in added]
    morphs = [
        Morph(tuple(s for s in sounds[::step] if s.surface or s.underlying)) for sounds in ordered
    ]
    rebuilt = zip(pieces, morphs[::step], strict=True)
    return tuple(piece._replace(morph=morph) for piece, morph in rebuilt if morph.sounds)
