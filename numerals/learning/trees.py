"""Expand two-part parses into whole words: a part is built like the word that it copies."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from numerals.annotation import Sounds
from numerals.annotation.formula import Operation, Operator, Term
from numerals.learning.affixes import find_affixes
from numerals.learning.alphabet import RESEMBLES
from numerals.learning.constructions import Kind
from numerals.learning.parsing import Parser
from numerals.learning.pieces import Piece, Role, Tree
from numerals.learning.projection import project
from numerals.learning.words import Key, Parse, Word

_OPERATORS: dict[Kind, Operator] = {Kind.PRODUCT: "*", Kind.DIFFERENCE: "-"}
_SHORTEST_COMPOUND = 4


class Expander:
    """`given` are the trees of the words that the user annotated."""

    def __init__(
        self, parser: Parser, parses: Mapping[Key, Parse], given: Mapping[Key, Tree]
    ) -> None:
        self._parser = parser
        self._parses = parses
        self._trees = dict(given)
        digits = [key for key, parse in parses.items() if key[0] <= 10 and parse.kind == Kind.ATOM]
        self._affixes = find_affixes(digits, parser.forms)
        for key in digits:
            if key in given:
                self._affixes.unlearn(key[1], parses[key].word.cuts or ())
        for key in digits:
            if key in given and key[0] in given[key].values:
                pieces = [piece.sounds for piece in given[key].pieces]
                self._affixes.learn(pieces, given[key].values.index(key[0]))

    def tree(self, number: int, sounds: Sounds, within: frozenset[int] = frozenset()) -> Tree:
        """The structure of any form of a number. It cannot be part of itself: see `within`."""
        if not sounds:
            return Tree((), Term(number, spoken=False), 1.0)
        if number in within:
            return Tree.atom(number, sounds)
        if (number, sounds) not in self._trees:
            self._trees[number, sounds] = self._build(number, sounds, within)
        return self._trees[number, sounds]

    def _build(self, number: int, sounds: Sounds, within: frozenset[int]) -> Tree:
        if parse := self._parses.get((number, sounds)):
            return self.expand(parse, within)
        align = self._parser.alphabet.align
        copies = [(*align(form, sounds), form) for form in self._parser.forms.get(number, ())]
        if copies and max(copies)[0] > RESEMBLES:
            _, origins, form = max(copies)
            return project(self.tree(number, form, within), number, sounds, origins)
        # A form of a digit or a base that is unlike its word is a bound form, not a new compound.
        simple = number <= 10 or number == 20 or str(number).rstrip("0") == "1"
        if simple or len(sounds) < _SHORTEST_COMPOUND:
            return Tree.atom(number, sounds)
        return self.expand(self._parser.parse(Word(number, sounds)), within)

    def expand(self, parse: Parse, within: frozenset[int] = frozenset()) -> Tree:
        tree = self._atom(parse) if parse.kind == Kind.ATOM else self._compound(parse, within)
        if not parse.word.breaks:
            return tree
        return tree._replace(pieces=tuple(self._split_at_breaks(tree, parse.word.breaks)))

    def _atom(self, parse: Parse) -> Tree:
        number, sounds = parse.word.key
        starts, ends = self._affixes.cuts(sounds) if number <= 10 else ([], [])
        edges = pairwise([0, *starts, *ends, len(sounds)])
        pieces = [Piece(sounds[start:end], None, Role.AFFIX) for start, end in edges]
        pieces[len(starts)] = Piece(pieces[len(starts)].sounds, number)
        return Tree(tuple(pieces), Term(number), parse.chance)

    def _compound(self, parse: Parse, within: frozenset[int]) -> Tree:
        (number, sounds), (a, b, c, d) = parse.word.key, parse.cuts
        kind, _, _, base, head_first = parse.construction
        first, second = (self.tree(*part, within | {number}) for part in parse.parts)
        inner = Role.MINUS if kind == Kind.DIFFERENCE else Role.LINK
        outer = inner if kind != Kind.PRODUCT and (a == b or c == d) else Role.AFFIX
        pieces = (
            Piece(sounds[:a], None, outer),
            *first.pieces,
            Piece(sounds[b:c], None, inner),
            *second.pieces,
            Piece(sounds[d:], None, outer),
        )
        head, other = parse.construction.spoken(first.formula, second.formula)
        if kind == Kind.TOWARDS:
            head = Operation("-", head, Term(base, spoken=False))
        return Tree(
            tuple([piece for piece in pieces if piece.sounds]),
            Operation(_OPERATORS.get(kind, "+"), head, other, head_first),
            parse.chance * first.chance * second.chance,
        )

    def _split_at_breaks(self, tree: Tree, breaks: frozenset[int]) -> Iterator[Piece]:
        """A space or hyphen is a boundary, except in a word that the list also has without it."""
        start = 0
        for piece in tree.pieces:
            size = len(piece.sounds)
            cuts = [cut for cut in range(1, size) if start + cut in breaks]
            start += size
            alone = self._parses.get((piece.value or 0, piece.sounds))
            if not cuts or (alone and not alone.word.breaks):
                yield piece
                continue
            chunks = [piece.sounds[a:b] for a, b in pairwise([0, *cuts, size])]
            stem = chunks.index(max(chunks, key=len))
            for index, chunk in enumerate(chunks):
                bare = Piece(chunk, None, piece.role or Role.AFFIX)
                yield piece._replace(sounds=chunk) if index == stem else bare
