"""The rules in the notation of ICU's RuleBasedNumberFormat.

That notation has no conditions and no changes at the edge of a word. It has rule sets instead:
each base gets one for its multiples and one for what follows them, and a run of numbers that the
grammar treats alike becomes one rule there.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise, starmap

from numerals.grammar.notation import Notation
from numerals.grammar.rules import Rules, Scope
from numerals.phonology.sequences import shared_start

_MAIN = "%spellout-numbering"
_DIGITS = "=#,##0="
_MOST_MULTIPLES = 10_000
# A base with gaps needs rules for each of its multiples, so it is written only this far.
_WITH_GAPS = 10_000
_LARGEST_IN_ICU = 2**63 - 1
# ICU cannot escape its own signs, so a word that has one gets the full-width sign.
_SIGNS = {ord(sign): ord(sign) + 0xFEE0 for sign in "<>=[];%$"}

_Words = Mapping[int, str | None]
# The first number of a rule, what it divides by, and its text.
_Line = tuple[int, int, str]


def rbnf(rules: Rules, notation: Notation) -> str:
    return _Export(rules, notation).text()


class _Export:
    def __init__(self, rules: Rules, notation: Notation) -> None:
        self._rules, self._notation = rules, notation
        self._sets: dict[str, list[_Line]] = {_MAIN: []}
        self._words: dict[str, _Words] = {}

    def text(self) -> str:
        rules = self._rules
        small = max([100, *(bound for base, bound in rules.bounds.items() if base < 100)])
        small = min([small, *(base for base in rules.bases if base >= 100)])
        main = self._runs({number: self._say(number) for number in range(small)}, [])
        stretches = {small: (small, 0, _DIGITS)}
        covered = [range(small)]
        for base, bound in rules.bounds.items():
            if base >= 100:
                covered.append(range(base, self._reach(base, bound)))
                stretches |= {line[0]: line for line in self._stretch(covered[-1])}
        lines = [line for first, line in stretches.items() if first <= _LARGEST_IN_ICU]
        # The rule set for the multiples of a base has the irregular ones too.
        irregular = [
            number
            for number in sorted({*rules.words, *rules.inferred})
            if not any(number in numbers for numbers in covered)
            or (number > small and number % rules.base_of(number) and self._is_irregular(number))
        ]
        if irregular:
            self._sets["%%regular"] = lines
            resumed = dict.fromkeys([small, *(number + 1 for number in irregular)], "=%%regular=")
            listed = resumed | {number: self._say(number) or "" for number in irregular}
            lines = [(number, 0, listed[number]) for number in sorted(listed)]
        self._sets[_MAIN] = main + lines
        return "".join(f"{name}:\n{''.join(_written(found))}" for name, found in self._sets.items())

    def _is_irregular(self, number: int) -> bool:
        return self._rules.made(number) != self._rules.say(number)

    def _reach(self, base: int, bound: int) -> int:
        """The first number that the rules for a base leave out."""
        bound = min(bound, base * _MOST_MULTIPLES)
        return bound if self._is_whole(range(base, bound)) else min(bound, max(base, _WITH_GAPS))

    def _is_whole(self, numbers: range) -> bool:
        base = numbers.start
        sums = [*numbers[1::base], *(base + rest for rest in _samples(base))]
        return all(map(self._rules.made, sums))

    def _stretch(self, numbers: range) -> Iterator[_Line]:
        """ICU cannot take back a part that it has said, so a declined number needs its own rule."""
        base = numbers.start
        lines = [line for group in self._groups(numbers) for line in self._multiples(base, group)]

        def text(number: int) -> str:
            rest = number % base
            if not (self._rules.made(number) if rest else self._rules.say(number)):
                return _DIGITS
            return max(ln for ln in lines if ln[0] <= number and ln[0] % base == bool(rest))[2]

        if self._is_whole(numbers):
            yield from lines
        else:
            yield from ((next(run), base, said) for said, run in groupby(numbers, text))
        yield numbers.stop, 0, _DIGITS

    def _groups(self, numbers: range) -> Iterator[range]:
        """The runs of multipliers that take a remainder alike. The base itself stands apart."""
        base, end = numbers.start, -(-numbers.stop // numbers.start)
        rule = self._rules.rules.get(Scope("+", base))
        starts = {
            value // base
            for clauses in (rule.choices.values() if rule else ())
            for clause in clauses
            for feature, value in clause.conditions
            if feature == "head from"
        }
        return starmap(range, pairwise(sorted(f for f in {1, 2, *starts, end} if f <= end)))

    def _multiples(self, base: int, group: range) -> Iterator[_Line]:
        """A round number, and then the same with a remainder."""
        start = group[0] * base
        name = {1: f"{base}", 2: f"{base}s"}.get(group[0], f"{base}s-from-{start}")
        alone = {factor: self._say(factor * base) for factor in group}
        yield start, base, self._call("<", f"%%{name}", alone)
        model = base * next((factor for factor in group if alone[factor]), group[0])
        # Where the remainder comes first, words are compared from their end.
        rule = self._rules.rules.get(Scope("+", base))
        step = -1 if rule and not rule.default.template.head_first else 1
        sums = {rest: self._made(model + rest)[::step] for rest in _samples(base)}
        if made := sorted(filter(sums.get, sums), key=sums.__getitem__):
            # What the first and the last word in the alphabet share, all do.
            heads = {f: self._shared(f * base, made[0], made[-1], step) for f in group}
            size = len(heads[model // base] or "")
            rests = {rest: word[size:][::step] or None for rest, word in sums.items()}
            parts = [
                self._call("<", f"%%{name}-bound", heads),
                self._call(">", f"%%after-{name}", rests),
            ]
            yield start + 1, base, "".join(parts[::step])

    def _say(self, number: int) -> str | None:
        return self._escaped(self._rules.say(number)) or None

    def _made(self, number: int) -> str:
        return self._escaped(self._rules.made(number))

    def _escaped(self, word: str | None) -> str:
        return self._notation.text(word or "").translate(_SIGNS)

    def _shared(self, head: int, rest: int, other_rest: int, step: int) -> str | None:
        one, other = self._made(head + rest)[::step], self._made(head + other_rest)[::step]
        return one[: shared_start(one, other)][::step] or None

    def _call(self, sign: str, name: str, words: _Words) -> str:
        """Text that says these words: by a rule set that exists, or else by a new one."""
        if len(words) == 1:
            return next(iter(words.values())) or _DIGITS
        lines = self._runs(words, [_MAIN, *self._words])
        if len(lines) == 1 and lines[0][2] != _DIGITS:
            return lines[0][2].replace("=", sign)
        self._sets[name], self._words[name] = lines, words
        return f"{sign}{name}{sign}"

    def _runs(self, words: _Words, others: Sequence[str]) -> list[_Line]:
        """The fewest rules, taking at each number the one that reaches farthest."""
        numbers, lines, place = list(words), [], 0
        while place < len(numbers):
            reach, line = max(self._ways(words, numbers, place, others), key=lambda way: way[0])
            lines.append(line)
            place += reach
        return lines

    def _ways(
        self, words: _Words, numbers: Sequence[int], place: int, others: Sequence[str]
    ) -> Iterator[tuple[int, _Line]]:
        number = numbers[place]
        if (word := words[number]) is None:
            run = next(groupby(numbers[place:], lambda n: words[n] is None))[1]
            yield len(list(run)), (number, 0, _DIGITS)
            return
        yield 1, (number, 0, word)
        steps = [s for s in sorted({10, 100, *self._rules.bases}) if s < number < s * s]
        calls = [(0, name) for name in others]
        calls += [(s, name) for s in steps if number % s for name in ["", *others[:1]]]
        for step, name in calls:
            say = self._say if name == _MAIN else self._words.get(name, words).get
            inner = say(number % step if step else number)
            if not inner or inner not in word:
                continue
            for before, _, after in {word.partition(inner), word.rpartition(inner)}:
                reach = 0
                while place + reach < len(numbers):
                    n = numbers[place + reach]
                    inner_word = say(n % step if step else n)
                    if step and not (inner_word and n // step == number // step):
                        break
                    if words[n] != (inner_word and before + inner_word + after):
                        break
                    reach += 1
                sign = ">" if step else "="
                yield reach, (number, step, f"{before}{sign}{name}{sign}{after}")


def _samples(base: int) -> list[int]:
    """All remainders below a thousand, and above it those at which a rule may change."""
    rounds = [digit * 10**power for power in range(3, len(str(base))) for digit in range(1, 10)]
    higher = sorted({*rounds, *(number + 1 for number in rounds), base - 1})
    return [*range(1, min(base, 1000)), *(n for n in higher if 1000 <= n < base)]


def _written(lines: Sequence[_Line]) -> Iterator[str]:
    """A round number and the sums on it share a rule, with the remainder in brackets."""
    merged: list[_Line] = []
    for number, step, text in lines:
        if merged and ">" in text and "|" not in text and (number - 1) % step == 0:
            first, _, alone = merged[-1]
            if first == number - 1 and "=" not in alone and ">" not in alone:
                if text.startswith(alone):
                    merged[-1] = first, step, f"{alone}[{text[len(alone) :]}]"
                    continue
                if text.endswith(alone):
                    merged[-1] = first, step, f"[{text[: -len(alone)]}]{alone}"
                    continue
        merged.append((number, step, text))
    for number, step, text in merged:
        plain = step in (0, 10 ** (len(str(number)) - 1)) or not {"<", ">"} & set(text)
        # A leading apostrophe keeps the space or apostrophe after it.
        quote = "'" * (text[:1].isspace() or text[:1] == "'")
        yield f"    {number}{'' if plain else f'/{step}'}: {quote}{text};\n"
