"""Revise parses a series at a time, for what no single word can settle."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from numerals.annotation import Sounds
from numerals.grammar.arithmetic import Construction, Kind, series
from numerals.grammar.sounds import is_vowel, kin, is_tone
from numerals.grammar.parsing import Parse, Parser, Word

RESEMBLES = 3.0
CLEARLY = 100.0
REGULAR = 0.8
TENS_REGULAR = 0.5
ONE = 0.3
COMPLETE = 3
OFF = ()
PEEL = 1
PLURAL = 5.
TWENTY = False
FORCED = (3, 4, 5)
MOST = 0.5
SUPPORT = 0.3


def revise(parser: Parser) -> dict[Word, Parse]:
    reviser = _Reviser(parser)
    reviser.force()
    if "t" not in OFF: reviser.judge_tens()
    if "c" not in OFF:
        reviser.complete(range(11, 20), Kind.SUM)
        reviser.complete(range(20, 100, 10), Kind.PRODUCT)
    if "p" not in OFF: reviser.find_plural()
    if "s" not in OFF: reviser.find_single_bases()
    if "e" not in OFF: reviser.peel_linkers()
    if "r" not in OFF: reviser.spread_linkers()
    if "l" not in OFF: reviser.absorb_linkers()
    return reviser.parses


class _Reviser:
    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        self.parses = dict(zip(parser.words, parser.parses, strict=True))

    def judge_tens(self) -> None:
        """Tens stay whole unless at least half of them have a well-attested ten."""
        tens = self._among(range(20, 100, 10))
        products = [w for w in self._built(tens, Kind.PRODUCT, 10) if self.parses[w].head(w.sounds)]
        heads = {word: self.parses[word].head(word.sounds) for word in products}
        whole = {word.number for word in (*products, *self._built(tens, Kind.ATOM))}
        scores = len(self._built(tens, Kind.PRODUCT, 20))
        like = {
            head: {w.number for w in products if heads[w] == head or self.parser.alphabet.align(heads[w], head)[0] > RESEMBLES}
            for head in set(heads.values())
        }
        ten = {head: np.inf if head in self.parser.forms.get(10, ()) else self._resemblance(10, head) for head in like}
        attested = {w.number for w in products if ten[heads[w]] > RESEMBLES or len(like[heads[w]]) >= min(3, max(2, len(whole) - 1))}
        regular = len(attested) >= TENS_REGULAR * len(whole)
        for word in products:
            digit = self._resemblance(word.number // 10, self.parses[word].other(word.sounds)) > RESEMBLES
            clear = ten[heads[word]] > (RESEMBLES if digit else CLEARLY)
            if not clear and (not regular or (word.number == 20 and (scores > 1 or (not digit and TWENTY)))):
                self._set(word, Construction(Kind.ATOM, word.number), 0, len(word.sounds))

    def force(self) -> None:
        groups = defaultdict(list)
        for word in self.parses:
            groups[series(word.number)[0]].append(word)
        for wide, words in groups.items():
            if wide not in FORCED: continue
            templates = Counter(_template(self.parses[word]) for word in words)
            for word in self._built(words, Kind.ATOM):
                rival = self.parser.compounds[word]
                if word.cuts is None and templates[_template(rival)] >= MOST * len(words) and self.parser.support[word] > SUPPORT:
                    self.parses[word] = rival

    def complete(self, numbers: range, kind: Kind) -> None:
        """Cut a word that was left whole if it has the ten that its series shares."""
        words = self._among(numbers)
        shared = Counter(
            (self.parses[word].head(word.sounds), self.parses[word].construction.head_first)
            for word in self._built(words, kind, 10)
        )
        for word in self._built(words, Kind.ATOM):
            if kind == Kind.PRODUCT and word.number == 20 and self._built(words, kind, 20):
                continue
            size = len(word.sounds)
            for (head, head_first), count in shared.most_common():
                cut = len(head) if head_first else size - len(head)
                edge = word.sounds[:cut] if head_first else word.sounds[cut:]
                if count >= min(COMPLETE, len(words) - 1) > 1 and head and edge == head and size - len(head) > 1:
                    other = word.number - 10 if kind == Kind.SUM else word.number // 10
                    self._set(word, Construction(kind, 10, other, 10, head_first), 0, cut, cut, size)
                    break

    def find_plural(self) -> None:
        """If twenty is "ten" with the ending of the tens, that ending is no ten but a plural."""
        tens = self._among(range(20, 100, 10))
        products = [w for w in self._built(tens, Kind.PRODUCT, 10) if w.number > 20]
        endings = {self.parses[w].head(w.sounds) for w in products if not self.parses[w].construction.head_first}
        endings = {e for e in endings if e and self._resemblance(10, e) < RESEMBLES}
        found = False
        for word in self._among([20]):
            for ending in sorted(endings, key=lambda e: (-len(e), e)):
                stem = word.sounds[: -len(ending)]
                if stem + ending == word.sounds and stem and self._resemblance(10, stem) > PLURAL * max(1, self._resemblance(2, stem)):
                    self._set(word, Construction(Kind.PRODUCT, 10, 2, 10), 0, len(stem), len(stem), len(stem))
                    found = True
                    break
        for word in products if found else ():
            parse = self.parses[word]
            if not parse.construction.head_first and parse.head(word.sounds) in endings:
                a, _, c, _ = parse.cuts
                self.parses[word] = parse._replace(cuts=(a, c, c, c))

    def find_single_bases(self) -> None:
        """Find "one ten": the ten of the products, and a rest that resembles one."""
        heads: dict[int, Counter[Sounds]] = defaultdict(Counter)
        for word, parse in self.parses.items():
            if parse.construction.kind == Kind.PRODUCT and not parse.construction.single:
                heads[parse.construction.head][parse.head(word.sounds)] += 1
        for word in self._built(self._among(heads), Kind.ATOM):
            size = len(word.sounds)
            for head, _ in heads[word.number].most_common(2):
                if not 1 < len(head) < size - 1 or word.number < 5:
                    continue
                _, origins = self.parser.alphabet.align(word.sounds, head)
                a, b = origins[0], origins[-1] + 1
                if a < 0 or b <= 0 or (a == 0) == (b == size):
                    continue
                cut, rest = (a, word.sounds[:a]) if a else (b, word.sounds[b:])
                if len(rest) > 1 and self._resemblance(1, rest) > ONE:
                    self._set(word, Construction(Kind.PRODUCT, word.number, 1, word.number, not a), 0, cut, cut, size)
                    break
        for word, parse in self.parses.items():
            if parse.construction.single and "u" not in OFF:
                _, a, b = parse.parts()[parse.construction.head_first]
                keeping = sum(
                    count * (2 * sum(a <= i < b for i in self.parser.alphabet.align(word.sounds, head)[1]) > b - a)
                    for head, count in heads[word.number].items()
                )
                if 2 * keeping > heads[word.number].total():
                    self._set(word, Construction(Kind.ATOM, word.number), 0, len(word.sounds))

    def peel_linkers(self) -> None:
        """A part that is a known form with a recurring addition on its inner side has a linker."""
        def uses(words):
            return Counter((value, w.sounds[a:b]) for w in words for value, a, b in self.parses[w].parts())

        used = uses(self.parses)
        free = {word[:2] for word in self.parses}
        for words in self._series():
            here = uses(words)
            known = {key for key, count in used.items() if count > 1 and key not in here} | free
            peeled = {}
            for word in words:
                (first, a, b), (second, c, d) = self.parses[word].parts()
                if a < b == c < d:
                    if word.sounds[c:d] not in self.parser.forms.get(second, ()):
                        c = next((i for i in range(c + 1, d - 1) if (second, word.sounds[i:d]) in known), c)
                    if b == c and word.sounds[a:b] not in self.parser.forms.get(first, ()):
                        b = next((i for i in range(b - 1, a + 1, -1) if (first, word.sounds[a:i]) in known), b)
                    if any(map(is_vowel, word.sounds[b:c])) and c - b >= PEEL:
                        peeled[word] = a, b, c, d
            counts = Counter(word.sounds[b:c] for word, (_, b, c, _) in peeled.items())
            for word, cuts in peeled.items():
                if counts[word.sounds[cuts[1] : cuts[2]]] > 1:
                    self._recut(word, *cuts)

    def spread_linkers(self) -> None:
        """Find a linker of the language in a series where it has stuck to the part before it."""
        counts = Counter(parse.linker(word.sounds) for word, parse in self.parses.items())
        linkers = [linker for linker, count in counts.most_common(4) if count > 1 and any(map(is_vowel, linker))]
        for words in self._series():
            for linker in linkers:
                found = {}
                for word in words:
                    a, b, c, d = self.parses[word].cuts
                    start = c - len(linker)
                    if a + 1 < start <= b and c < d and word.sounds[start:c] == linker:
                        found[word] = a, start, c, d
                if len(found) >= max(2, REGULAR * len(words)):
                    explicit = sum(self.parses[word].cuts == cuts for word, cuts in found.items())
                    for word, cuts in found.items():
                        value, a, b = self.parses[word].parts()[0]
                        if explicit > 1 or word.sounds[a:b] not in self.parser.forms.get(value, ()):
                            self._recut(word, *cuts)
                    break

    def _recut(self, word: Word, *cuts: int) -> None:
        if word.cuts is None and not word.breaks.intersection(self.parses[word].cuts).difference(cuts):
            self.parses[word] = self.parses[word]._replace(cuts=cuts)

    def _series(self) -> list[list[Word]]:
        groups = defaultdict(list)
        for word, parse in self.parses.items():
            kind, _, _, base, head_first = parse.construction
            if kind != Kind.ATOM:
                groups[kind, base, head_first, series(word.number)[0]].append(word)
        return list(groups.values())

    def absorb_linkers(self) -> None:
        """A short linker that only some words of a series have is the end of the part before it."""
        regular = set()
        for words in self._series():
            linkers = [self.parses[word].linker(word.sounds) for word in words]
            linked = sum(map(bool, linkers)) >= REGULAR * len(words)
            counts = Counter(linkers)
            for word, linker in zip(words, linkers, strict=True):
                parse = self.parses[word]
                exact = all(word.sounds[a:b] in self.parser.forms.get(value, ()) for value, a, b in parse.parts())
                if word.cuts is not None or (counts[linker] > 1 and (linked or (exact and counts[linker] > 2 and any(map(is_vowel, linker))))):
                    regular.add(linker)
        for word, parse in self.parses.items():
            a, b, c, d = parse.cuts
            if a < b < c < d and c - b < 3 and word.sounds[b:c] not in regular and b not in word.breaks:
                self.parses[word] = parse._replace(cuts=(a, c, c, d))

    def _among(self, numbers: Iterable[int]) -> list[Word]:
        wanted = set(numbers)
        return [word for word in self.parses if word.number in wanted]

    def _built(self, words: Iterable[Word], kind: Kind, base: int = 0) -> list[Word]:
        return [w for w in words if (c := self.parses[w].construction).kind == kind and c.base == base]

    def _resemblance(self, number: int, sounds: Sounds) -> float:
        forms = self.parser.forms.get(number, ())
        return max((self.parser.alphabet.align(form, sounds)[0] for form in forms), default=0.0)

    def _set(self, word: Word, construction: Construction, *cuts: int) -> None:
        if word.cuts is None:
            self.parses[word] = Parse(construction, (*cuts, cuts[-1], cuts[-1])[:4], 0.5)


def _template(parse: Parse) -> tuple[int, ...]:
    kind, _, _, base, head_first = parse.construction
    return kind, base, head_first
