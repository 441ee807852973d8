"""How likely the analysis of a word is to be right."""

import math
from collections import Counter
from collections.abc import Mapping

from numerals.learning.alphabet import RESEMBLES
from numerals.learning.constructions import range_of
from numerals.learning.parsing import Parser
from numerals.learning.pieces import Piece, Tree
from numerals.learning.words import Key, Parse

# Log odds: of a word without any sign of doubt, and what each sign takes away. They are the rounded
# weights of a logistic regression on the languages used for tuning.
PRIOR = 4.5
UNCERTAIN_PARSE = 0.6  # times minus the log of the parser's own chance
LONG_MORPH = 1.3  # times the log of the longest morph's length
ODD_ONE_OUT = 1.5  # times the share of its range that is built otherwise
WEAK_MORPH = 0.6  # for a bound form that is rare, and again if it is unlike its word
UNANALYSED = 1.0  # for each implied term, and each opaque morph for a number that is no base

_FREQUENT = 3


class Doubts:
    def __init__(self, parser: Parser, parses: Mapping[Key, Parse]) -> None:
        self._parser = parser
        self._uses = Counter(part for parse in parses.values() for part in parse.parts)
        ranges = [range_of(number)[0] for number, _ in parses]
        templates = [parse.construction.template for parse in parses.values()]
        self._range_sizes = Counter(ranges)
        self._series_sizes = Counter(zip(ranges, templates, strict=True))
        self._bases = {parse.construction.base for parse in parses.values()}
        self._of_piece: dict[Piece, float] = {}

    def confidence(self, parse: Parse, tree: Tree) -> float:
        wide = range_of(parse.word.number)[0]
        alike = self._series_sizes[wide, parse.construction.template] / (
            self._range_sizes[wide] or 1
        )
        log_odds = (
            PRIOR
            + UNCERTAIN_PARSE * math.log(tree.chance + 0.01)
            - LONG_MORPH * math.log(max([len(piece.sounds) for piece in tree.pieces]))
            - ODD_ONE_OUT * (1 - alike)
            - sum(map(self._doubt, tree.pieces))
            - UNANALYSED * sum([not term.spoken for term in tree.formula.terms()])
        )
        return 1 / (1 + math.exp(-log_odds))

    def _doubt(self, piece: Piece) -> float:
        sounds, value, _ = piece
        if value is None:
            return 0.0
        if piece not in self._of_piece:
            words = self._parser.forms.get(value, ())
            doubt = UNANALYSED * (value > 10 and value not in self._bases)
            if sounds not in words:
                unlike = self._parser.alphabet.resemblance(words, sounds) < RESEMBLES
                doubt += WEAK_MORPH * (unlike + (self._uses[value, sounds] < _FREQUENT))
            self._of_piece[piece] = doubt
        return self._of_piece[piece]
