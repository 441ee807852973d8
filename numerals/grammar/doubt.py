"""How far the attested words bear out a word that the rules make.

Each step of the word has a few traits, such as its tens or the size of its remainder. A trait is
in doubt until attested words show it, and the more so the less regular the rule has proved.
"""

from collections import Counter
from collections.abc import Hashable
from math import prod
from typing import NamedTuple

from numerals.grammar.conditions import Clause, first_part, last_part
from numerals.grammar.rules import Rule, Rules, Scope, Split

# The chance that a word with a trait that was never seen is wrong, under a rule that never failed.
_UNSEEN = {
    "head": 0.11,
    "other": 0.13,
    "multiple": 0.15,
    "size": 0.3,
    "ending": 0.11,
    "meeting": 0.03,
    "gap": 0.1,
    "rule": 0.55,
}
# A word that was seen only inside others may have had a bound form there.
_INFERRED = 0.15
# A condition that only one word needs may be a slip in it. Below 100, the prior allows for that.
_LONE = 0.15
# What one attested word leaves of that doubt is about this much. Small numbers are less regular.
_PRIOR_WEIGHT, _PRIOR_WEIGHT_BELOW_100 = 0.15, 0.6


class Trait(NamedTuple):
    scope: Scope
    kind: str
    value: Hashable


class Evidence:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._right: Counter[Trait] = Counter()
        self._wrong: Counter[Trait] = Counter()
        self._doubts: dict[Trait, float] = {}
        self._lone = {scope: _lone_clauses(rule) for scope, rule in rules.rules.items()}
        for rule in rules.rules.values():
            for number, split in rule.support.items():
                self._right.update(self._traits(split))
                # A word bears out the parts that it has as the rules make them, but for an ending.
                for part in _operands(split):
                    if (rules.operand(part) or "")[:-1] in rules.words[number][0]:
                        self._right.update(self.traits(part))
            for split in filter(None, map(rules.split, rule.exceptions)):
                self._wrong.update(self._traits(split))
        self._irregular = {scope: self._irregularity(r) for scope, r in rules.rules.items()}

    def confidence(self, number: int) -> float:
        """For a number that the rules can say."""
        return prod([1 - self.doubt(trait) for trait in self.traits(number)], start=1.0)

    def traits(self, number: int) -> list[Trait]:
        """Those of all the steps that lead from attested words to this one."""
        if number in self._rules.words or not (split := self._rules.split(number)):
            return []
        traits = self._traits(split)
        scope = self._rules.scope(split)
        if number in self._rules.inferred:
            traits.append(Trait(scope, "inferred", number))
        lone = self._lone.get(scope) if scope.base >= 100 else None
        if lone and (context := self._rules.context(split)):
            traits += [Trait(scope, "lone", c) for c in lone if c.holds(context)]
        return traits + [trait for part in _operands(split) for trait in self.traits(part)]

    def doubt(self, trait: Trait) -> float:
        if trait not in self._doubts:
            irregular = self._irregular[trait.scope]
            right, wrong = self._right[trait], self._wrong[trait]
            if trait.kind == "inferred":
                doubt = _INFERRED
            elif trait.kind == "lone":
                doubt = _LONE
            elif trait.kind == "rule":
                doubt = irregular if right else max(irregular, _UNSEEN["rule"])
            else:
                prior = _UNSEEN[trait.kind] * (1 + irregular)
                weight = _PRIOR_WEIGHT_BELOW_100 if trait.scope.base < 100 else _PRIOR_WEIGHT
                doubt = (wrong / 2 + weight * prior) / (right + wrong + weight)
            self._doubts[trait] = doubt
        return self._doubts[trait]

    def _irregularity(self, rule: Rule) -> float:
        """The share of words that the others would not have led one to expect."""
        once = len(self._lone[rule.scope])
        seen = self._right[Trait(rule.scope, "rule", None)] + len(rule.exceptions)
        return min(0.95, (len(rule.exceptions) + once / 2 + 0.3) / (seen + 1))

    def _traits(self, split: Split) -> list[Trait]:
        operator, head, other = split
        scope = self._rules.scope(split)
        traits: dict[str, Hashable] = {"rule": None}
        if operator == "*":
            traits["size"] = len(str(other))
            traits["multiple"] = (last_part(other), other < 10)
        elif scope.base < 100:
            traits |= {"head": head, "other": other}
        else:
            traits["multiple"] = min(head // scope.base, 2)
            traits["size"] = len(str(other)), other > 9 and first_part(other) == other
            traits["ending"] = other if other < 10 and scope.base < 1000 else None
            traits["meeting"] = first_part(other)
            traits["gap"] = len(str(head // scope.base)) if 10 * other < scope.base else None
        return [Trait(scope, kind, value) for kind, value in traits.items()]


def _lone_clauses(rule: Rule) -> list[Clause]:
    return [clause for found in rule.choices.values() for clause in found if clause.support == 1]


def _operands(split: Split) -> tuple[int, ...]:
    return (split.other,) if split.operator == "*" else (split.head, split.other)
