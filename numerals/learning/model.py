"""One analysis of a language's words, from their parses to all layers of annotation."""

from collections.abc import Sequence

from numerals.annotation import Level, Sounds
from numerals.annotation.analysis import Analysis, Entry
from numerals.learning.alphabet import Alphabet
from numerals.learning.confidence import Doubts
from numerals.learning.corrections import Corrections
from numerals.learning.known import Example, examples_among, interpret
from numerals.learning.morphemes import Lexicon
from numerals.learning.parsing import Parser
from numerals.learning.pieces import Tree
from numerals.learning.revision import revise
from numerals.learning.trees import Expander
from numerals.learning.words import Key, Parse, distinct_words


class Grammar:
    """What the model inferred from one list. `analyses` has an item for each entry, in order."""

    _parser_type = Parser

    def __init__(self, entries: Sequence[Entry], allomorphy: bool = True) -> None:
        for entry in entries:
            entry.check()
        self._allomorphy = allomorphy
        self._by_word: dict[Key, Analysis] = {}
        self._by_example: dict[Example, Analysis] = {}
        if entries:
            self._learn(entries)
        self.analyses = tuple(
            self._by_example[Example(entry.number, entry.sounds, entry.known)]
            if entry.known
            else self._by_word[entry.number, entry.sounds]
            for entry in entries
        )

    def parse(self, sounds: Sounds, number: int, breaks: frozenset[int] = frozenset()) -> Analysis:
        """Analyse any word, by the morphemes and habits of the list; new morphemes get new IDs."""
        entry = Entry(sounds, number, breaks)
        entry.check()
        if (number, sounds) in self._by_word:
            return self._by_word[number, sounds]
        if not self._by_word:
            return Grammar([entry], self._allomorphy).analyses[0]
        [word] = distinct_words([entry])
        self._parser.alphabet.admit(sounds)
        parse = revise(self._parser, [self._parser.parse(word)])[word.key]
        return self._analysis(parse, self._corrections.apply(self._expander.expand(parse)))

    def _learn(self, entries: Sequence[Entry]) -> None:
        words, examples = distinct_words(entries), examples_among(entries)
        alphabet = Alphabet((word.sounds for word in words), self._allomorphy)
        alphabet.admit(s for e in examples for s in e.annotation.sounds(Level.UNDERLYING))
        self._parser = parser = self._parser_type(words, alphabet)
        parses = revise(parser)

        given: dict[Example, Tree] = {}
        if examples:
            unguided = Expander(parser, parses, {})
            given = interpret(
                examples, {e.key: unguided.tree(*e.key) for e in examples}, len(words)
            )
        fixed = {example.key: tree.audible() for example, tree in given.items()}
        self._expander = Expander(parser, parses, fixed)
        self._corrections = Corrections(
            (self._expander.expand(parses[key]), tree) for key, tree in fixed.items()
        )
        trees = {key: self._corrections.apply(self._expander.tree(*key)) for key in parses} | fixed

        self._lexicon = Lexicon(alphabet, given, trees)
        self._doubts = Doubts(parser, parses)
        self._by_word = {key: self._analysis(parses[key], tree) for key, tree in trees.items()}
        self._by_example = {
            example: Analysis(example.annotation, tree.values, tree.formula, 1.0)
            for example, tree in given.items()
        }

    def _analysis(self, parse: Parse, tree: Tree) -> Analysis:
        confidence = self._doubts.confidence(parse, tree)
        return Analysis(self._lexicon.annotate(tree), tree.values, tree.formula, confidence)


def analyse(entries: Sequence[Entry], *, numbers: bool = True, allomorphy: bool = True) -> Grammar:
    """Analyse the words of one language together.

    The switches are for measuring the model. Without `numbers` any word may be part of any longer
    one, and formulas say nothing; without `allomorphy` a part is an exact copy, or unrelated.
    """
    if numbers:
        return Grammar(entries, allomorphy)
    from numerals.learning.blind import BlindGrammar

    return BlindGrammar(entries, allomorphy)
