"""Finding the operands in an attested word, and so the frame that makes it."""

import re
from collections.abc import Sequence
from difflib import Match
from typing import NamedTuple

from numerals.grammar.frames import SEPARATORS, Change, Frame, Template
from numerals.phonology.sequences import shared_start, shared_stretches

_SEPARATOR = re.compile(f"[{re.escape(SEPARATORS)}]")
_WORD = re.compile(f"[^{re.escape(SEPARATORS)}]+")
# Stretches of one operand lie at most this far apart.
_NEAR = 4
# A short word that changes inside has changed from there on.
_SHORT = 7


class Occurrence(NamedTuple):
    """Where an operand stands in a word.

    It spans `start` to `stop`. The part from `core_start` to `core_stop` is its own word, but for
    the `concord` inside, without the `onset` and the `ending` that it has lost.
    """

    start: int
    stop: int
    core_start: int
    core_stop: int
    shared: int
    onset: str = ""
    ending: str = ""
    concord: tuple[tuple[Change, ...], ...] = ()


def occurrence(operand: str, word: str, start: int, stop: int, last: bool) -> Occurrence:
    """The first or the last place between start and stop that is most like the operand."""
    at = word.rfind(operand, start, stop) if last else word.find(operand, start, stop)
    if at >= 0:
        return Occurrence(at, at + len(operand), at, at + len(operand), len(operand))
    return _word_by_word(operand, word, start, stop, last) or _letter_by_letter(
        operand, word, start, stop, last
    )


def _word_by_word(operand: str, text: str, start: int, stop: int, last: bool) -> Occurrence | None:
    """A phrase may change in each of its words, where they agree with the base."""
    own = list(_WORD.finditer(operand))
    words = list(_WORD.finditer(text, start, stop))
    if not 1 < len(own) <= len(words):
        return None

    def shared(window: Sequence[re.Match[str]]) -> int:
        return sum(_shared_edges(a[0], b[0]) for a, b in zip(own, window, strict=True))

    windows = [words[at : at + len(own)] for at in range(len(words) - len(own) + 1)]
    found = max(reversed(windows) if last else windows, key=shared)
    pairs = [(a[0], b[0]) for a, b in zip(own, found, strict=True)]
    size = shared(found) + len(own) - 1
    if 2 * size < len(operand) or not all(_shared_edges(*pairs[edge]) for edge in (0, -1)):
        return None
    begin, onset, concord = found[0].start(), "", []
    for place, (old, new) in enumerate(pairs[:-1]):
        same = shared_start(old, new)
        if not place and (end := shared_start(old[::-1], new[::-1])) > same:
            begin, onset = found[0].end() - end, old[:-end]
        elif old != new:
            concord.append(_agreement(operand, own[place], new, own[place + 1].end()))
    old, new = pairs[-1]
    same = shared_start(old, new)
    core_stop = found[-1].start() + same
    end = core_stop if same else found[-1].end()
    return Occurrence(begin, end, begin, core_stop, size, onset, old[same:], tuple(concord))


def _agreement(phrase: str, word: re.Match[str], new: str, next_end: int) -> tuple[Change, ...]:
    """Ways to state that a word has changed: by its ending, whole, or before the next word."""
    start, stop = word.span()
    same = shared_start(word[0], new)
    whole = start - (start > 0 and same < 2)
    altered = phrase[:start] + new
    spans = [(start + same - 2, stop + 1)] * (same > 1) + [(whole, stop + 1), (whole, next_end)]
    return tuple(Change(phrase[a:b], altered[a:] + phrase[stop:b]) for a, b in spans)


def _shared_edges(one: str, other: str) -> int:
    return min(len(one), shared_start(one, other) + shared_start(one[::-1], other[::-1]))


def _letter_by_letter(operand: str, word: str, start: int, stop: int, last: bool) -> Occurrence:
    if not (stretches := _stretches(operand, word[start:stop], last)):
        return _absent(operand, stop if last else start)
    core = max(stretches, key=lambda stretch: stretch.size)
    if not last and not stretches[0].a and len(operand) < _SHORT:
        core = stretches[0]
    return Occurrence(
        start + stretches[0].b,
        start + stretches[-1].b + stretches[-1].size,
        start + core.b,
        start + core.b + core.size,
        sum(stretch.size for stretch in stretches),
        operand[: core.a],
        operand[core.a + core.size :],
    )


def _absent(operand: str, at: int) -> Occurrence:
    return Occurrence(at, at, at, at, 0, ending=operand)


def _stretches(operand: str, text: str, last: bool) -> list[Match]:
    """The longest stretch that both share, and those close to it."""
    if last:
        return [
            Match(len(operand) - a - size, len(text) - b - size, size)
            for a, b, size in reversed(_stretches(operand[::-1], text[::-1], False))
        ]
    runs: list[list[Match]] = []
    for stretch in shared_stretches(operand, text):
        if (
            runs
            and stretch.b - runs[-1][-1].b - runs[-1][-1].size <= _NEAR - (stretch.size < 2) * 2
        ):
            runs[-1].append(stretch)
        else:
            runs.append([stretch])
    return max(runs, key=lambda run: sum(stretch.size for stretch in run), default=[])


class Alignment(NamedTuple):
    """A word with its operands, the left one first."""

    word: str
    head_first: bool
    left: Occurrence
    right: Occurrence

    @property
    def shared(self) -> int:
        return self.left.shared + self.right.shared

    @property
    def other(self) -> Occurrence:
        return self.right if self.head_first else self.left

    @property
    def exact(self) -> bool:
        return not any(side.onset or side.ending for side in (self.left, self.right))

    @property
    def template(self) -> Template:
        word, head_first, left, right = self
        gaps = word[: left.start], word[left.stop : right.start], word[right.stop :]
        return Template(head_first, *gaps)


def align_product(word: str, multiplier: str) -> Alignment:
    found = occurrence(multiplier, word, 0, len(word), not word.startswith(multiplier[:2]))
    return Alignment(word, True, _absent("", found.start), found)


def align_sum(word: str, head: str, other: str, head_first: bool) -> Alignment:
    """In the order that is expected, unless the other fits better."""
    ways = []
    for order in (head_first, not head_first):
        first, second = (head, other) if order else (other, head)
        right = occurrence(second, word, 0, len(word), True)
        ways.append(Alignment(word, order, occurrence(first, word, 0, right.start, False), right))
        if ways[-1].shared == len(head) + len(other):
            return ways[-1]
        left = occurrence(first, word, 0, len(word), False)
        right = occurrence(second, word, left.stop, len(word), True)
        ways.append(Alignment(word, order, left, right))
    return max(ways, key=lambda way: way.shared)


def frame_of(alignment: Alignment, usual: Sequence[Template], product: bool) -> Frame:
    """Share out the text between the operands and the template.

    An operand that has lost an edge takes what stands there instead: up to the next space, or
    else up to the text of a `usual` template.
    """
    word, head_first, left, right = alignment
    _, before, link, after = alignment.template
    like = next((t for t in usual if t.head_first == head_first), Template(True, "", "", ""))
    spaced = bool(_SEPARATOR.search(link))
    ending = onset = 0
    if left.ending or spaced:
        # Where both have lost an edge, the second takes back as much as it has lost.
        room = len(link) if spaced else max(0, len(link) - len(right.onset))
        ending = min(_gain(link, like.link), room)
    if right.onset or spaced or not right.shared:
        onset = _gain(link[ending:][::-1], like.link[::-1])
    if product and right.onset:
        onset = _gain(before[::-1], like.before[::-1])
    a = left.start - (_gain(before[::-1], like.before[::-1]) if left.onset else 0)
    b, c = left.stop + ending, right.start - onset
    d = right.stop + (_gain(after, like.after) if right.ending else 0)
    if product:
        return Frame(
            Template(True, word[:c], "", word[d:]), Change(), Change(), *_changes(word, right, c, d)
        )
    first, second = _changes(word, left, a, b), _changes(word, right, c, d)
    head, other = (first, second) if head_first else (second, first)
    return Frame(Template(head_first, word[:a], word[b:c], word[d:]), *head, *other)


def _gain(gap: str, usual: str) -> int:
    """How much of the text that follows an operand belongs to it."""
    if separator := _SEPARATOR.search(usual):
        usual = usual[separator.start() :]
    if gap.endswith(usual) and usual.strip(SEPARATORS):
        return len(gap) - len(usual)
    if separator := _SEPARATOR.search(gap):
        return separator.start()
    return 0 if usual else len(gap)


def _changes(word: str, found: Occurrence, start: int, stop: int) -> tuple[Change, Change]:
    if not found.shared:
        return Change(), Change(found.ending, word[start:stop])
    return (
        Change(found.onset, word[start : found.core_start]),
        Change(found.ending, word[found.core_stop : stop]),
    )
