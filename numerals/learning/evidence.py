"""What speaks for each proposed parse: in the word itself, and in what the other words chose."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import count
from math import log, log1p
from statistics import fmean

import numpy as np

from numerals.annotation.formula import Value
from numerals.arrays import Floats, Ints
from numerals.learning.constructions import HALF, Construction, Kind, Range, Silent, range_of
from numerals.learning.copying import Alphabet
from numerals.learning.proposals import Branching, Sources, propose
from numerals.learning.trees import Word


class Candidates:
    """All proposed parses of some words, as rows. Those of one word are adjacent."""

    def __init__(self, words: Sequence[Word], sources: Sources, alphabet: Alphabet) -> None:
        self.words, self._sources, self._alphabet = words, sources, alphabet
        branching = Branching(words)
        self._shared = [branching.counts(word.text) for word in words]
        self.proposals = list(propose(words, sources, self._shared, alphabet))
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
        self._linker = table[:, 4:7]
        head_first = np.array([p.construction.head_first for p in self.proposals])[self.option]
        # The head, then the other operand.
        self._operand = np.where(head_first[:, None], table[:, 2:4], table[:, 3:1:-1])

    def construction(self, row: int) -> Construction:
        return self.proposals[int(self.option[row])].construction

    def evidence(self) -> Floats:
        """What each row shows by itself."""
        words, alphabet = self.words, self._alphabet
        texts = {word.text: word.number for word in words if word.votes}
        everywhere = "\0".join(texts)
        digits = "\0".join(text for text, number in texts.items() if number <= 10)
        forms = {form for listed in self._sources.values() for form in listed}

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

        operands = np.hstack([[of_stretch(t) for _, t, _ in self._operands], self._as_copies()])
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
        cuts = self.cuts + np.cumsum([0, *(len(word.text) + 1 for word in words)])[self.word, None]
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
        evidence = np.zeros((len(self._operands), 10))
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
        before, after = (np.log([n for both in self._shared for n in both[s]]) for s in (0, 1))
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
        ]
        return (np.array(places) * inner).T, np.cumsum(space)

    def decisions(self, rows: Ints) -> Ints:
        """For some rows, the choices that each shares with other words, and what each is one of.

        The result has a number for each row, decision, and [this choice, any choice].
        """
        numbered: dict[Hashable, int] = {}
        next_number = count()

        def numbers(keys: Iterable[Hashable]) -> list[int]:
            return list(map(numbered.setdefault, keys, next_number))

        operands = list(self._operands)
        table = np.column_stack([self.option, self._operand, self._linker])[rows].tolist()
        keys: list[Hashable] = []
        for option, head, other, before, between, after in table:
            index, construction, _ = self.proposals[option]
            number = self.words[index].number
            kind, _, _, base, silent, order = construction
            wide = range_of(number)
            narrow = number // 10 if number % 10 else -(number % 20)
            series = wide, kind, order
            head_value, head_text, _ = operands[head]
            other_value, other_text, _ = operands[other]
            # A base that is multiplied whole is no "one ten" itself.
            multiplies = kind == Kind.PRODUCT and other_value != 1
            multiplied = (head_value, head_text) if multiplies else self.words[index][:2]
            keys += (
                *((0, series, base, silent), (1, wide)),
                *((2, series, base, silent, narrow), (3, wide, narrow)),
                *((4, kind, order), (5, kind)),
                *((6, base, kind), (7, kind)),
                *((8, series, between), (9, series)),
                *((8, series, between, before, after), (9, series)),
                *((10, between or -1 - index), (11,)),
                *((10, before or after or -1 - index), (11,)),
                *((12, head_value, head_text), (13, head_value)),
                *((12, head_value, head_text[:2], 0), (13, head_value)),
                *((12, head_value, head_text[-2:], 1), (13, head_value)),
                *((14, head_value, head_text, series), (15, head_value, series)),
                *((12, other_value, other_text), (13, other_value)),
                *((16, other_value, other_text, series), (17, other_value, series)),
                *((18, series, len(head_text)), (9, series)),
                *((19, *multiplied), (20, multiplied[0])),
            )
        return np.array(numbers(keys)).reshape(len(rows), -1, 2)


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
