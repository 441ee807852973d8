"""Transformations: what turns a word into its inflected form, stated so as to fit other words."""

import re
from dataclasses import dataclass, field

from numerals.annotation import Sounds
from numerals.mbl.inflection.notation import Segmented, kind
from numerals.phonology.sequences import differences

START, END = -2, -1
DOUBLE = "(double)"


@dataclass(frozen=True)
class Edit:
    """Replace `old` by `new` at START, at END, or where `place` runs of vowels follow it."""

    place: int
    old: Sounds
    new: Sounds
    typed: Sounds = field(compare=False)

    def position(self, segments: Sounds, limit: int) -> int | None:
        """The last place that fits and ends by `limit`."""
        size = len(self.old)
        edges = {START: [0], END: [len(segments) - size]}
        for start in edges.get(self.place, range(limit - size, -1, -1)):
            fits = start >= 0 and start + size <= limit and segments[start:][:size] == self.old
            if fits and self.place in (START, END, _vowel_runs(segments[start + size :])):
                return start
        return None


@dataclass(frozen=True)
class Transformation:
    edits: tuple[Edit, ...]

    @classmethod
    def between(cls, word: Segmented, form: Segmented) -> "Transformation":
        spans = differences(word.segments, form.segments, kind)
        found = cls(tuple(_edit(word, form, *span) for span in spans))
        if all(edit.place < 0 for edit in found.edits):
            return found
        if (result := found.apply(word)) and result.segments == form.segments:
            return found
        start = spans[0][0]  # the edits are ambiguous: replace all from the first one on
        return cls((Edit(END, word.segments[start:], form.segments[start:], form.typed[start:]),))

    @property
    def changes_only_the_start(self) -> bool:
        return [edit.place for edit in self.edits] == [START]

    def apply(self, word: Segmented) -> Segmented | None:
        """The inflected form, or None if the word lacks what is to be replaced."""
        if not all(edit.old[0] in word.segments for edit in self.edits if edit.old):
            return None  # the common case, found quickly
        if self.edits and DOUBLE in self.edits[-1].new and kind(word.segments[-1]) != "C":
            return None
        segments, typed = map(list, word)
        limit: int | None = len(segments)
        for edit in reversed(self.edits):
            if limit is None or (limit := edit.position(word.segments, limit)) is None:
                return None
            span = slice(limit, limit + len(edit.old))
            segments[span] = [word.segments[-1] if s == DOUBLE else s for s in edit.new]
            if len(edit.old) == len(edit.new) == 1 and edit.old[0] in typed[limit]:
                typed[limit] = typed[limit].replace(edit.old[0], edit.new[0])  # its stress stays
            else:
                typed[span] = [word.segments[-1] if s == DOUBLE else s for s in edit.typed]
        return Segmented(tuple(segments), tuple(typed)) if segments else None

    def describe(self, joiner: str) -> str:
        """Such as "a>ä +er": a hyphen marks the word's edge, @n the runs of vowels that follow."""
        parts = []
        for edit in self.edits:
            old, new = joiner.join(edit.old), joiner.join(edit.new)
            if edit.place == START:
                parts.append(f"{old}>{new}-" if old else f"{new}+")
            elif edit.place == END:
                parts.append(f"-{old}>{new}" if old else f"+{new}")
            else:
                parts.append(f"{old}>{new}" + f"@{edit.place}" * (edit.place > 0))
        return ", ".join(parts) or "no change"


def _vowel_runs(segments: Sounds) -> int:
    """Not counting a run that continues what stands before."""
    return len(re.findall("C[VG]", "".join(map(kind, segments))))


def _edit(
    word: Segmented, form: Segmented, start: int, end: int, new_start: int, new_end: int
) -> Edit:
    segments = word.segments
    if end == len(segments):
        place = END
    elif end == 0:
        place = START
    else:
        if start == end or new_start == new_end:  # a neighbour says where to add or drop
            left, right = (1, 0) if start else (0, 1)
            start, new_start = start - left, new_start - left
            end, new_end = end + right, new_end + right
        # A first vowel may be the stem's, as in "Apfel, Äpfel"; a first consonant is a prefix's.
        is_prefix = start == 0 and "C" in map(kind, segments[:end])
        place = START if is_prefix else _vowel_runs(segments[end:])
    new, typed = form.segments[new_start:new_end], form.typed[new_start:new_end]
    if start == len(segments) and len(new) > 1 and new[0] == segments[-1] and kind(new[0]) == "C":
        new, typed = (DOUBLE, *new[1:]), (DOUBLE, *typed[1:])
    return Edit(place, segments[start:end], new, typed)
