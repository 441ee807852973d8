"""Reading rules off analysed words, one base after another.

The formulas say which numbers are bases and operands. Here those operands are found in each word,
and what the words of a kind have in common becomes a rule.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from numerals.annotation.formula import Formula, Operation, is_compound
from numerals.annotation.numbers import is_power_of_ten
from numerals.grammar.alignment import align_product, align_sum
from numerals.grammar.frames import SEPARATORS, Frame, Template
from numerals.grammar.generalisation import Example, generalise
from numerals.grammar.inner_words import head_inside, remainders_inside
from numerals.grammar.rules import Rule, Rules, Scope, Split
from numerals.limits import MAX_NUMBER

# The share of its operands that a word must show, where parts are expected and where they are not.
_EXPECTED, _DOUBTED = 0.4, 0.7
# More sums on one base add nothing to its rules but time.
_MOST_EXAMPLES = 600
# Beside a word that has to be listed.
_CLAUSE_COST = 0.6

_Words = Mapping[int, tuple[str, ...]]


def induce(
    words: _Words, formulas: Mapping[int, Formula], bases: Iterable[int], vowels: frozenset[str]
) -> Rules:
    """`words` has the variants of each number, in ascending order."""
    analysed = {n: split for n, formula in formulas.items() if (split := _outermost(formula))}
    possible = _possible_bases(words, bases)
    rules = _rules_for(words, analysed, possible, vowels)
    if inner := remainders_inside(rules):
        rules = _rules_for(dict(sorted({**words, **inner}.items())), analysed, possible, vowels)
        rules.unlist(inner)
    return rules


def _rules_for(
    words: _Words, analysed: Mapping[int, Split], bases: Sequence[int], vowels: frozenset[str]
) -> Rules:
    rules = lower = Rules(words, vowels)
    for base, bound in pairwise([*bases, MAX_NUMBER + 1]):
        numbers = [number for number in words if number < bound]
        # Ten thousand may go on multiplying the last base, or be a base of its own.
        same = None
        if rules.bases and 100 <= base < rules.bases[-1] ** 2:
            last = rules.bases[-1]
            if base > 1000 or base not in words or _example(rules, words, base, analysed.get(base)):
                same = _with_base(lower, last, analysed, numbers)
        higher = None
        if not same or not all(same.made(n) in words[n] for n in numbers if n >= base):
            higher = _with_base(rules, base, analysed, numbers)
        if higher and (not same or _cost(higher) <= _cost(same)):
            lower, rules = rules, higher
        elif same:
            rules = same
    return rules


def _outermost(formula: Formula) -> Split | None:
    if not isinstance(formula, Operation) or not is_compound(formula):
        return None
    head, other = formula.head.value, formula.other.value
    if isinstance(head, int) and isinstance(other, int) and head > 0 < other < formula.value:
        return Split(formula.operator, head, other)
    return None


def _possible_bases(words: _Words, bases: Iterable[int]) -> list[int]:
    found = {base for base in bases if base > 1 and (base in words or base < 100)}
    small = {base for base in found if base < 100}
    if 10 in words and not small & {6, 8, 12}:
        small.add(10)
    powers = {base**power for base in small for power in range(1, 7)} & found
    return sorted(small | powers | {10 ** (len(str(n)) - 1) for n in words if n >= 100})


def _cost(rules: Rules) -> float:
    """How much there is to state: each word that no rule makes, and each clause."""
    used = [rule for rule in rules.rules.values() if rule.support]
    made = sum(len(rule.support) for rule in used)
    clauses = sum(len(found) for rule in used for found in (*rule.choices.values(), rule.concord))
    return len(rules.words) - made + _CLAUSE_COST * clauses


def _with_base(
    lower: Rules, base: int, analysed: Mapping[int, Split], numbers: Sequence[int]
) -> Rules:
    """The lower rules, and those that the numbers from this base on show."""
    rules = Rules(lower.words, lower.vowels, [*lower.bases, base])
    rules.splits |= lower.splits
    rules.inferred |= lower.inferred
    # Five has no multiples if ten is a base.
    rules.rules |= {
        s: rule for s, rule in lower.rules.items() if s.teens or rule.support or 2 * s.base < base
    }
    rules.subtracted |= lower.subtracted
    numbers = [number for number in numbers if number >= base]
    sums = [number for number in numbers if number % base and number > 100]
    spare = set(sums) - set(sums[:: len(sums) // _MOST_EXAMPLES + 1])
    _learn(rules, analysed, [number for number in numbers if number not in spare])
    for number in numbers:
        _test(rules, number)
    for scope, rule in list(rules.rules.items()):
        # A pattern of one word is none, if others go against it.
        weak = len(rule.support) < min(2, len(rule.exceptions))
        if weak and scope.base == base < 100 and scope != Scope("+", base):
            del rules.rules[scope]
    rules.forget()
    return rules


def _learn(rules: Rules, analysed: Mapping[int, Split], numbers: Sequence[int]) -> None:
    """First from words whose operands are attested. The others show products, such as 21,000."""
    base, words = rules.bases[-1], dict(rules.words)
    examples: dict[Scope, list[Example]] = defaultdict(list)
    # Of two numbers with one word, one is probably a slip.
    meanings = Counter(words[number][0] for number in numbers)
    numbers = [number for number in numbers if meanings[words[number][0]] == 1]

    def learn_from(chosen: Iterable[int]) -> None:
        # Which tens are sums decides how the numbers after them are built.
        for number in sorted(chosen, key=lambda number: number % 10 > 0):
            if example := _example(rules, words, number, analysed.get(number)):
                examples[rules.scope(example.split)].append(example)
                rules.splits[number] = example.split
        for scope, found in examples.items():
            if scope.base == base:
                rules.rules[scope] = generalise(scope, found, _lower_rule(rules, scope))
        _borrow(rules)
        rules.forget()

    headless = {n for n in numbers if n > 100 and n - n % base not in words}
    learn_from(number for number in numbers if number not in headless)
    if headless:
        shown = defaultdict(list)
        for number in sorted(headless):
            if word := head_inside(rules, number):
                shown[number - number % base].append(word)
        words |= {head: (max(found, key=found.count),) for head, found in shown.items()}
        simple = {head: words[head][0] for head in shown if head < 10 * base}
        rules.inferred |= simple
        rules.forget()
        learn_from([*shown, *(n for n in sorted(headless) if n - n % base in shown)])
        for head, word in simple.items():
            if rules.made(head) in (None, word):
                del rules.inferred[head]
    if base < 100:
        _note_subtraction(rules, numbers)


def _example(rules: Rules, words: _Words, number: int, analysed: Split | None) -> Example | None:
    """The word as a regular one or as its formula has it, whichever shows the operands better."""
    base = rules.bases[-1]
    found = []
    for split in dict.fromkeys([rules.split(number), analysed if number < 100 else None]):
        if not split or not (context := rules.context(split)):
            continue
        if split.operator == "*" and (split.head != base or number == base < 1000):
            continue
        if split.operator != "*" and split.head in words:
            context = context._replace(head_word=words[split.head][0])
        word, head, other = words[number][0], context.head_word, context.other_word
        if split.operator == "*":
            alignment = align_product(word, other)
        else:
            alignment = align_sum(word, head, other, split.operator == "+")
        example = Example(number, split, context, alignment)
        if example.share >= _least_share(number, split, split == analysed) and _shows_both(example):
            found.append(example)
    return max(found, key=lambda e: e.share - 0.1 * (e.split != found[0].split), default=None)


def _least_share(number: int, split: Split, analysed: bool) -> float:
    """How much of its operands a word must show. Round numbers often have a word of their own."""
    if number > 100:
        return _DOUBTED if is_power_of_ten(number) and not analysed else _EXPECTED
    return _EXPECTED if analysed else 1 if split.operator == "*" else _DOUBTED


def _shows_both(example: Example) -> bool:
    """Ten and the units may have bound forms of their own; higher numbers must be recognisable."""
    _, (operator, head, other), context, alignment = example
    shown = alignment.other.shared
    return operator == "*" or (
        (head < 20 or 3 * (alignment.shared - shown) >= len(context.head_word))
        and (other % 10 > 0 or shown >= 0.6 * len(context.other_word))
    )


def _lower_rule(rules: Rules, scope: Scope) -> Rule | None:
    """The rule for the same operation on the nearest base, or on the teens."""
    lower = [
        known
        for known in rules.rules
        if known.operator == scope.operator and known != scope and known.base <= scope.base
    ]
    return rules.rules[max(lower, key=lambda s: (s.base, not s.teens))] if lower else None


def _borrow(rules: Rules) -> None:
    """Where the list shows no word of a kind, the nearest rule stands in as a guess."""
    base = rules.bases[-1]
    sums, products = Scope("+", base), Scope("*", base)
    if sums not in rules.rules and (model := _lower_rule(rules, sums)):
        template = model.default.template
        if model.scope.teens and model.choices:
            # Teens may have a bound form of ten, and tens of two words take no unit in that way.
            apart = " " in rules.words.get(3 * base, "-")[0]
            template = (
                Template(True, "", " ", "") if apart else template._replace(before="", after="")
            )
        if model.scope.base < 100 <= base:
            template = _after_hundreds(rules.words.get(base, ("",))[0], template.link)
        rules.rules[sums] = Rule(sums, Frame(template))
    if products not in rules.rules and base >= 100 and base in rules.words:
        rules.rules[products] = Rule(products, Frame(_as_multiplied(rules, base)))


def _after_hundreds(word: str, link: str) -> Template:
    """Hundreds nearly always come first, and take over the tens' `link` only if it is a word."""
    apart = any(sign in SEPARATORS for sign in word + link)
    return Template(True, "", link if " " in link else " " * apart, "")


def _as_multiplied(rules: Rules, base: int) -> Template:
    """The word for a base, without its "one", on the side where the lower base stands."""
    word, one = rules.words[base][0], rules.words.get(1, ("",))[0]
    if len(one) > 1 and word != one and (word.startswith(one) or word.endswith(one)):
        before, _, after = word.partition(one) if word.startswith(one) else word.rpartition(one)
        return Template(True, before, "", after)
    model = _lower_rule(rules, Scope("*", base))
    _, before, _, after = model.default.template if model else (True, "", "", " ")
    if len(before) > len(after):
        return Template(True, word + before[len(before.rstrip(SEPARATORS)) :], "", "")
    return Template(True, "", "", after[: len(after) - len(after.lstrip(SEPARATORS))] + word)


def _note_subtraction(rules: Rules, numbers: Sequence[int]) -> None:
    """A last digit counts back if it does so in most words above twenty, or else in the teens."""
    base = rules.bases[-1]
    for digit in range(1, 10):
        alike = [n for n in numbers if 20 < n < 100 and n % 10 == digit] or [10 + digit]
        back = [rules.splits.get(n) == Split("-", n + 10 - digit, 10 - digit) for n in alike]
        if fmean(back) > 0.5 and Scope("-", base) in rules.rules:
            rules.subtracted.add((base, digit))
    if all(known != base for known, _ in rules.subtracted):
        rules.rules.pop(Scope("-", base), None)


def _test(rules: Rules, number: int) -> None:
    """File an attested word under the rule that makes it, or as an exception to it."""
    if number not in rules.bases and (step := rules.step(number)):
        split, rule, context = step
        if rule.scope.base != rules.bases[-1]:
            return
        if rule.apply(context) in rules.words[number]:
            rule.support[number] = rules.splits[number] = split
        else:
            rule.exceptions.append(number)
            if not number % 10 and number + 1 not in rules.words:
                # A ten that is no regular sum is taken whole, and the units are added to it.
                rules.splits.pop(number, None)
