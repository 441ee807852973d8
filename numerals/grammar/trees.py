"""Expand two-part parses into whole words: a part is built like the word that it copies."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from numerals.annotation import Sounds
from numerals.grammar.affixes import find_affixes
from numerals.grammar.series import revise
from numerals.grammar.arithmetic import Kind
from numerals.grammar.formula import Formula, Operation, Term
from numerals.grammar.parsing import Parse, Parser, Word

RESEMBLES = 3.0
LACK = True


class Piece(NamedTuple):
    sounds: Sounds
    value: int | None


class Tree(NamedTuple):
    """The pieces with a value are the spoken terms of the formula, in order."""

    pieces: tuple[Piece, ...]
    formula: Formula
    chance: float


class Expander:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        parses = revise(parser)
        self._parses = {word[:2]: parse for word, parse in parses.items()}
        digits = [key for key, parse in self._parses.items() if key[0] <= 10 and parse.construction.kind == Kind.ATOM]
        self._affixes = find_affixes(digits, parser.forms)
        self._trees: dict[tuple[int, Sounds], Tree] = {}
        self._open: set[int] = set()

    def tree(self, number: int, sounds: Sounds) -> Tree:
        """The structure of a word of the list, or of any other form of its number."""
        if not sounds:
            return Tree((), Term(number, spoken=False), 1.0)
        if number in self._open:
            return _atom(number, sounds, 1.0)
        if (number, sounds) not in self._trees:
            self._open.add(number)
            self._trees[number, sounds] = self._build(number, sounds)
            self._open.remove(number)
        return self._trees[number, sounds]

    def _build(self, number: int, sounds: Sounds) -> Tree:
        if parse := self._parses.get((number, sounds)):
            return self.expand(number, sounds, parse)
        forms = self._parser.forms.get(number, ())
        if forms:
            odds, origins, form = max(
                (*self._parser.alphabet.align(form, sounds), form) for form in forms
            )
            if odds > RESEMBLES:
                self._open.remove(number)
                source = self.tree(number, form)
                self._open.add(number)
                return _project(source, sounds, origins)
        if number <= 10 or number in (20, 100, 1000) or len(sounds) < 4:
            return _atom(number, sounds, 1.0)
        return self.expand(number, sounds, self._parser.parse(Word(number, sounds), self._parser.alphabet))

    def expand(self, number: int, sounds: Sounds, parse: Parse) -> Tree:
        kind, head, _, base, head_first = parse.construction
        if kind == Kind.ATOM:
            starts, ends = self._affixes.get((number, sounds), ((), ()))
            edges = pairwise([0, *starts, *ends, len(sounds)])
            pieces = [Piece(sounds[a:b], number if i == len(starts) else None) for i, (a, b) in enumerate(edges)]
            return Tree(tuple(pieces), Term(number), parse.chance)
        pieces: list[Piece] = []
        formulas = []
        position, chance = 0, parse.chance
        for value, start, end in parse.parts():
            if start > position:
                pieces.append(Piece(sounds[position:start], None))
            part = self.tree(value, sounds[start:end])
            pieces += part.pieces
            formulas.append(part.formula)
            position, chance = end, chance * part.chance
        if position < len(sounds):
            pieces.append(Piece(sounds[position:], None))
        larger, other = formulas if head_first else formulas[::-1]
        if kind == Kind.TOWARDS:
            larger = Operation("-", larger, Term(base, spoken=False))
        operator = "*" if kind == Kind.PRODUCT else "-" if kind == Kind.DIFFERENCE else "+"
        return Tree(tuple(pieces), _tidy(Operation(operator, larger, other, head_first)), chance)


def _atom(number: int, sounds: Sounds, chance: float) -> Tree:
    return Tree((Piece(sounds, number),), Term(number), chance)


def _project(source: Tree, sounds: Sounds, origins: Sequence[int]) -> Tree:
    """Cut a copy where its source is cut. A sound without an origin stays with the one before."""
    if len(source.pieces) == 1 and isinstance(source.formula, Term):
        return Tree((Piece(sounds, source.formula.value),), source.formula, source.chance)
    owners = [index for index, piece in enumerate(source.pieces) for _ in piece.sounds]
    owner = owners[next((origin for origin in origins if origin >= 0), 0)]
    copied: dict[int, Sounds] = defaultdict(tuple)
    for sound, origin in zip(sounds, origins, strict=True):
        owner = owners[origin] if origin >= 0 else owner
        copied[owner] += (sound,)
    heard = [i in copied for i, piece in enumerate(source.pieces) if piece.value is not None]
    if not any(heard):
        return _atom(source.formula.value, sounds, source.chance)
    pieces = tuple(Piece(form, source.pieces[index].value) for index, form in copied.items())
    formula = source.formula if all(heard) else _silence(source.formula, iter(heard))
    if not all(heard) and _lacks_digit(formula) > _lacks_digit(source.formula) and LACK:
        return _atom(formula.value, sounds, source.chance)
    return Tree(pieces, formula, source.chance)


def _lacks_digit(formula):
    if isinstance(formula, Term):
        return False
    def silent(f): return isinstance(f, Term) and not f.spoken
    return (silent(formula.other) and formula.operator == "+") or (silent(formula.head) and formula.other.value == 1 and formula.operator == "*") or _lacks_digit(formula.head) or _lacks_digit(formula.other)


def _silence(formula: Formula, heard: Iterator[bool]) -> Formula:
    if isinstance(formula, Term):
        return formula if formula.spoken and next(heard) else Term(formula.value, spoken=False)
    first, second = (_silence(operand, heard) for operand in formula.operands)
    head, other = (first, second) if formula.head_first else (second, first)
    return _tidy(Operation(formula.operator, head, other, formula.head_first))


def _tidy(formula: Operation) -> Formula:
    """Drop a factor of one that nobody says."""
    silent_one = formula.operator == "*" and formula.other == Term(1, spoken=False)
    return formula.head if silent_one else formula
