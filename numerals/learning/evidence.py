"""What speaks for each proposed parse: in the word itself, and in what the other words chose."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from math import log, log1p
from statistics import fmean

import numpy as np

from numerals.annotation.formula import HALF, Value
from numerals.arrays import Flags, Floats, Ints
from numerals.learning.branching import Branching
from numerals.learning.constructions import Construction, Kind, Range, Silent, range_of
from numerals.learning.copying import Alphabet
from numerals.learning.proposals import Sources, propose
from numerals.learning.trees import Word

# The place of "head" among the decisions.
HEAD_FORM = 8
# Some columns of the evidence that an operand is a copy.
_KNOWN, _ODDS, _STARTS_ALIKE, _ENDS_ALIKE = 0, 1, 8, 9
# The evidence, a quarter of the log odds, from which an operand is plainly a copy.
_ALIKE = 0.5
_MIXER = 0x1E3779B97F4A7C15
_POOLED = {"other": "head", "outer morph": "inner morph"}


class Candidates:
    """All proposed parses of some words, as rows. Those of one word are adjacent."""

    def __init__(self, words: Sequence[Word], sources: Sources, alphabet: Alphabet) -> None:
        self.words, self._sources, self._alphabet = words, sources, alphabet
        self._branching = Branching(words)
        self.proposals = list(propose(words, sources, self._branching, alphabet))
        self._operands: dict[tuple[Value, str, bool], int] = {}
        self._linkers: dict[str, int] = {"": 0}
        operand, linker = self._operands.setdefault, self._linkers.setdefault
        rows = []
        for option, (index, construction, cuts) in enumerate(self.proposals):
            text = words[index].text
            # The ten of "one ten" is no copy of the whole word for ten.
            own = construction.head == words[index].number
            (one, other), (coined, copied) = (
                construction.spoken(construction.head, construction.other),
                construction.spoken(own, False),
            )
            for a, b, c, d in cuts:
                first = operand((one, text[a:b], coined), len(self._operands))
                second = operand((other, text[c:d], copied), len(self._operands))
                before = linker(text[:a], len(self._linkers))
                between = linker(text[b:c], len(self._linkers))
                after = linker(text[d:], len(self._linkers))
                rows.append((index, option, first, second, before, between, after, a, b, c, d))
        table = np.array(rows)
        self.word, self.option, self.cuts = table[:, 0], table[:, 1], table[:, 7:]
        self._spoken, self._linker = table[:, 2:4], table[:, 4:7]
        head_first = np.array([p.construction.head_first for p in self.proposals])[self.option]
        # The head, then the other operand.
        self._operand = np.where(head_first[:, None], table[:, 2:4], table[:, 3:1:-1])

    def recognised(self, rows: Ints) -> Flags:
        """Whether a row is the whole word, has a cut at a space, or an operand like its word."""
        odds = self._as_copies[:, _ODDS]
        cuts = zip(self.word[rows].tolist(), self.cuts[rows, 1].tolist(), strict=True)
        plain = [cut in self.words[w].breaks or cut == len(self.words[w].text) for w, cut in cuts]
        found: Flags = np.logical_or((odds[self._operand[rows]] > _ALIKE).any(axis=1), plain)
        return found

    def construction(self, row: int) -> Construction:
        return self.proposals[int(self.option[row])].construction

    @cached_property
    def evidence(self) -> Floats:
        """What each row shows by itself."""
        words, alphabet = self.words, self._alphabet
        texts = {word.text: word.number for word in words if word.votes}
        everywhere = "\0".join(texts)
        digits = "\0".join(text for text, number in texts.items() if number <= 10)
        forms = {form for listed in self._sources.values() for form in listed}

        @cache
        def of_stretch(text: str) -> tuple[float, ...]:
            if not text:
                return (0.0,) * 6
            size = alphabet.size(text)
            return (
                log1p(size),
                size == 1,
                not alphabet.vowels.isdisjoint(text),
                log1p(everywhere.count(text)),
                log1p(digits.count(text)),
                text in forms,
            )

        operands = np.hstack([[of_stretch(t) for _, t, _ in self._operands], self._as_copies])
        linkers = np.array([of_stretch(text) for text in self._linkers])
        options = np.array(
            [_of_option(words[p.word].number, p.construction) for p in self.proposals]
        )
        usual = fmean([len(text) for text, number in texts.items() if number <= 5] or [4])
        of_words = [
            (
                log(alphabet.size(word.text)),
                log(len(word.text) / usual),
                bool(word.breaks),
                len(word.breaks) > 1,
                log(len(texts) + 1),
            )
            for word in words
        ]
        places, breaks = self._places()
        cuts = self.cuts + self._branching.starts[self.word, None]
        inside = breaks[cuts[:, [1, 3]] - 1] - breaks[cuts[:, [0, 2]]]
        rows = len(self.word)
        return np.hstack(
            [
                options[self.option],
                np.array(of_words)[self.word],
                operands[self._operand].reshape(rows, -1),
                linkers[self._linker].reshape(rows, -1),
                places[cuts[:, 1:3]].reshape(rows, -1),
                places[cuts[:, [0, 3]], 0],
                inside.clip(0, 2),
            ]
        )

    @cached_property
    def _as_copies(self) -> Floats:
        """Each operand beside the likeliest form of its number."""
        pairs = [
            (index, form, text)
            for (value, text, coined), index in self._operands.items()
            if text and not coined
            for form in self._sources.get(value, ())
        ]
        odds = self._alphabet.log_odds([pair[1:] for pair in pairs])
        best = {
            index: (o, form, text)
            for o, (index, form, text) in sorted(zip(odds, pairs, strict=True))
        }
        evidence = np.zeros((len(self._operands), 14))
        if best:
            evidence[list(best)] = [
                (
                    1.0,
                    max(o, -8.0) / 4 if o < 8 else 2 + log(o / 8),
                    max(o / len(text), -2.0),
                    form == text,
                    log(len(text) / len(form)),
                    form.startswith(text),
                    form.endswith(text),
                    form in text,
                    form[0] == text[0],
                    form[-1] == text[-1],
                    text.startswith(form),
                    text.endswith(form),
                    text[0] in form,
                    text[-1] in form,
                )
                for o, form, text in best.values()
            ]
        return evidence

    def _places(self) -> tuple[Floats, Ints]:
        """What speaks for a cut at each position of each word, and the spaces up to there."""
        codes = "".join(word.text + "\0" for word in self.words)
        vowel = np.array([code in self._alphabet.vowels for code in codes])
        tone = np.array([code in self._alphabet.tones for code in codes])
        inner = np.array([code != "\0" for code in codes])
        inner &= np.roll(inner, 1)
        space = np.array([i in w.breaks for w in self.words for i in range(len(w.text) + 1)])
        before, after = np.log(self._branching.before), np.log(self._branching.after)
        places = [
            space,
            before,
            before - np.roll(before, -1),
            after,
            after - np.roll(after, 1),
            np.roll(vowel, 1),
            vowel,
            np.roll(tone, 1),
            tone,
            *self._branching.in_series(),
        ]
        return (np.array(places) * inner).T, np.cumsum(space)

    def _strange_sounds(self, rows: Ints) -> Ints:
        """The operands' sounds at the joint, or 0 where their own words have the same there."""
        codes = np.array([ord(code) for word in self.words for code in word.text + "\0"])
        cuts = self.cuts[rows] + self._branching.starts[self.word[rows], None]
        first, second = self._as_copies[self._spoken[rows].T]
        strange = (
            first[:, _KNOWN] > first[:, _ENDS_ALIKE],
            second[:, _KNOWN] > second[:, _STARTS_ALIKE],
        )
        sounds: Ints = codes[np.array([cuts[:, 1] - 1, cuts[:, 2]])] * strange
        return sounds

    def decisions(self, rows: Ints) -> Ints:
        """For some rows, the choices that each shares with other words, and what each is one of.

        The result has a number for each row, decision, and [this choice, any choice].
        """
        options = np.array(
            [_keys_of_option(self.words[word].number, how) for word, how, _ in self.proposals]
        )
        wide, narrow, kind, order, base, silent, multiplies = options[self.option[rows]].T
        numbered: dict[str, int] = {}
        texts = [text for _, text, _ in self._operands] + [word.text for word in self.words]
        values = [value for value, _, _ in self._operands] + [word.number for word in self.words]
        used = np.append(self._operand[rows], len(self._operands) + self.word[rows])
        distinct, places = np.unique(used, return_inverse=True)

        def described(index: int) -> tuple[int, ...]:
            text = texts[index]
            parts = (
                numbered.setdefault(part, len(numbered)) for part in (text, text[:2], text[-2:])
            )
            return hash(values[index]), *parts, len(text)

        operands = np.array(list(map(described, distinct.tolist())))[places]
        head, head_text, start, end, size = operands[: 2 * len(rows) : 2].T
        other, other_text = operands[1 : 2 * len(rows) : 2, :2].T
        # A base that is multiplied whole is no "one ten" itself.
        whole, whole_text = np.where(multiplies, (head, head_text), operands[2 * len(rows) :, :2].T)
        before, between, after = self._linker[rows].T
        series, any_row, alone = _key(wide, kind, order), 0 * wide, -1 - self.word[rows]
        outer = np.where(before, before, after)
        joints = self._strange_sounds(rows)
        # Each is what the words have in common, and what is chosen given that.
        decisions = {
            "construction": (wide, _key(series, base, silent)),
            "construction nearby": (_key(wide, narrow), _key(series, base, silent)),
            "order": (kind, order),
            "base": (kind, base),
            "linker": (series, between),
            "all linkers": (series, _key(before, between, after)),
            "inner morph": (any_row, np.where(between, between, alone)),
            "outer morph": (any_row, np.where(outer, outer, alone)),
            "head": (head, head_text),
            "start of head": (head, start),
            "end of head": (head, end),
            "head in series": (_key(head, series), head_text),
            "other": (other, other_text),
            "other in series": (_key(other, series), other_text),
            "size of head": (series, size),
            "sound before the cut": (series, np.where(joints[0], joints[0], alone)),
            "sound after the cut": (series, np.where(joints[1], joints[1], alone)),
            "multiplied": (whole, whole_text),
        }
        # Forms of a number, and morphs without one, count alike in whichever place they stand.
        pools = [list(decisions).index(_POOLED.get(name, name)) for name in decisions]
        common, chosen = np.array(list(decisions.values())).transpose(1, 2, 0)
        common = _key(common, np.array(pools))
        keys = np.stack([_key(common, chosen), common], axis=-1)
        numbers: Ints = np.unique(keys.ravel(), return_inverse=True)[1].reshape(keys.shape)
        return numbers


def _key(*parts: Ints) -> Ints:
    """One number for several, in arithmetic that wraps around."""
    key = np.ones_like(parts[0])
    for part in parts:
        key = (key + part) * _MIXER
        key ^= key >> 29
    return key


@lru_cache(maxsize=2**12)
def _keys_of_option(number: int, construction: Construction) -> tuple[int, ...]:
    kind, _, other, base, silent, head_first = construction
    narrow = number // 10 if number % 10 else -(number % 20)
    multiplies = kind == Kind.PRODUCT and other != 1
    return int(range_of(number)), narrow, int(kind), head_first, base, int(silent), multiplies


@lru_cache(maxsize=2**12)
def _of_option(number: int, construction: Construction) -> Floats:
    kind, head, other, base, silent, head_first = construction
    return np.array(
        [
            *(range_of(number) == wide for wide in Range),
            *(number == one for one in (5, 9, 20)),
            number % 20 == 0,
            10 < number < 13,
            *(kind == one for one in Kind),
            *(base == one for one in (2, 5, 10, 20)),
            base >= 100,
            head == base,
            head % 5 == 0,
            silent == Silent.HEAD,
            silent == Silent.OTHER,
            head_first,
            *(other == one for one in (HALF, 1, 2, 10, head)),
            other > 5,
            other > 10,
        ],
        float,
    )
