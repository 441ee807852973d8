"""From the parse of each word to its tree: an operand is cut like the word that it copies."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from numerals.annotation.formula import Operation, Term, Value, is_compound
from numerals.annotation.numbers import is_power_of_ten
from numerals.learning.composing import Placement, composed
from numerals.learning.constructions import Construction, Kind, Silent
from numerals.learning.copying import Alphabet
from numerals.learning.parsing import Parse
from numerals.learning.trees import Piece, Role, Tree, Word, projected

# A number has only so many forms that others are compared with.
MOST_SOURCES = 6
# The chance given to a large number whose parts were found only in part, for the confidence.
_GUESSED = 0.5


def subtrees(tree: Tree) -> Iterator[Tree]:
    """Each part of a word's formula, with and without the valueless morphs beside it."""
    bare = [piece.value is None for piece in tree.pieces]
    for formula, first, last in tree.constituents():
        starts, ends = [first], [last + 1]
        while starts[-1] and bare[starts[-1] - 1]:
            starts.append(starts[-1] - 1)
        while ends[-1] < len(bare) and bare[ends[-1]]:
            ends.append(ends[-1] + 1)
        for start, end in product(starts, ends):
            yield Tree(tree.pieces[start:end], formula, tree.chance)


class Assembler:
    """`trees` has one for each word. Words without a parse are composed from the others' parts."""

    def __init__(
        self, words: Sequence[Word], parses: Mapping[Word, Parse], alphabet: Alphabet
    ) -> None:
        self._parses, self._alphabet = _with_plurals(parses), alphabet
        self._words: dict[Value, list[Word]] = defaultdict(list)
        self._given: dict[Value, dict[str, Tree]] = defaultdict(dict)
        for word in sorted(words, key=lambda word: not word.fixed):
            if word.votes:
                self._words[word.number].append(word)
            for part in subtrees(word.fixed) if word.fixed else ():
                self._given[part.formula.value].setdefault(part.text, part)
        # Every form of every number that has been seen, bound ones too.
        self._forms = defaultdict(dict, {v: dict(trees) for v, trees in self._given.items()})
        self._bases: set[int] = {10, 100, 1000}
        self._done: dict[Word, Tree | None] = {}
        alphabet.align_all(self._changed_compounds())
        for word in sorted(words, key=lambda word: (word not in parses, word.number)):
            self._tree(word)
        self.trees = [self._done[word] or Tree.atom(word.number, word.text) for word in words]

    def _changed_compounds(self) -> Iterator[tuple[str, str]]:
        for word, (construction, (a, b, c, d), _) in self._parses.items():
            values = construction.spoken(construction.head, construction.other)
            for value, text in zip(values, (word.text[a:b], word.text[c:d]), strict=True):
                sources = self._words[value][:MOST_SOURCES] if text and value != word.number else ()
                if all(source.text != text for source in sources):
                    yield from ((source.text, text) for source in sources)

    def _tree(self, word: Word) -> Tree | None:
        """None while it is being built: two words may each seem to hold the other."""
        if word not in self._done:
            self._done[word] = None
            tree = word.fixed or self._given[word.number].get(word.text)
            if not tree and word in self._parses:
                tree = self._parsed(word, *self._parses[word])
            tree = tree or self._composed(word.number, word.text, word.breaks)
            self._done[word] = tree = tree or Tree.atom(word.number, word.text, _GUESSED)
            if word.votes:
                self._remember(tree, word in self._parses)
        return self._done[word]

    def _remember(self, tree: Tree, whole: bool) -> None:
        if whole:
            self._forms[tree.formula.value].setdefault(tree.text, tree)
        for text, value, _ in tree.pieces:
            if value is not None and text not in self._forms[value]:
                self._forms[value][text] = Tree.atom(value, text)
                if value >= 100 and is_power_of_ten(value):
                    self._bases.add(int(value))
        formula = tree.formula
        if isinstance(formula, Operation) and formula.operator == "*" and formula.head.value > 10:
            self._bases.update(int(v) for v in formula.head.parts if v == formula.head.value)

    def _parsed(
        self, word: Word, construction: Construction, cuts: Sequence[int], chance: float
    ) -> Tree:
        if construction.kind == Kind.ATOM:
            return Tree.atom(word.number, word.text, chance)
        text, (a, b, c, d) = word.text, cuts
        # With no word for forty, "four ten five" is better read from its smallest parts.
        if construction.head > 20 and not self._words[construction.head]:
            tree = self._composed(word.number, text, word.breaks)
            if tree and tree.chance > _GUESSED:
                return tree
        one, other = construction.spoken(construction.head, construction.other)
        if c < d and self._changes_initial(text[b:c], other, text[c:d]):
            c = b
        first, second = self._operand(one, text[a:b]), self._operand(other, text[c:d])
        if construction.kind == Kind.PRODUCT:
            first, second = _without_one(first), _without_one(second)
        return _joined(construction, text[:a], first, text[b:c], second, text[d:], chance)

    def _changes_initial(self, linker: str, value: Value, text: str) -> bool:
        """Consonants where a word has lost its own are its changed onset: san-byaku, from hyaku."""
        forms = [word.text for word in self._words[value]]
        lost = [form.removesuffix(text) for form in forms if form.endswith(text)]
        return bool(lost) and all(
            0 < len(part) <= 2 and self._alphabet.vowels.isdisjoint(part)
            for part in (linker, *lost)
        )

    def _operand(self, value: Value, text: str) -> Tree:
        if not text:
            return Tree((), Term(value, spoken=False))
        if tree := self._given[value].get(text):
            return tree
        words = [word for word in self._words[value] if word.text == text]
        words = words or self._words[value][:MOST_SOURCES]
        sources = [tree for tree in map(self._tree, words) if tree]
        if sources and sources[0].text == text:
            return sources[0]
        if value in (5, 10, 20) and (tree := self._taken_once(value, text, sources)):
            return tree
        # The ten of "two ten" is the ten of "one ten", without its one.
        sources += [part for tree in sources for part in subtrees(tree) if _is_base(part, tree)]
        sources += list(self._given[value].values())[:MOST_SOURCES]
        if any(len(source.pieces) > 1 for source in sources):
            source = max(sources, key=lambda source: self._alphabet.align(source.text, text)[0])
            log_odds, origins = self._alphabet.align(source.text, text)
            if log_odds > 0 and (copy := projected(source, text, origins)).pieces[1:]:
                return copy
        if not words and isinstance(value, int) and (tree := self._composed(value, text)):
            return tree
        return Tree.atom(value, text)

    def _taken_once(self, base: Value, text: str, sources: Sequence[Tree]) -> Tree | None:
        ones = filter(None, map(self._tree, self._words[1][:MOST_SOURCES]))
        for head, one, head_first in product(sources, ones, (True, False)):
            single = Construction(Kind.PRODUCT, base, 1, head_first=head_first)
            first, second = single.spoken(head, one)
            linker = text[len(first.text) : -len(second.text)]
            if first.text + linker + second.text == text:
                return _joined(single, "", first, linker, second, "")
        return None

    def _composed(
        self, number: int, text: str, breaks: frozenset[int] = frozenset()
    ) -> Tree | None:
        def built(placement: Placement, start: int, end: int) -> Tree:
            if not placement.construction:
                form = text[placement.start : placement.end]
                known = self._forms[placement.value].get(form)
                tree = known or self._operand(placement.value, form)
                return tree if known else tree._replace(chance=tree.chance * _GUESSED)
            first, second = placement.operands
            return _joined(
                placement.construction,
                text[start : first.start],
                built(first, first.start, first.end),
                text[first.end : second.start],
                built(second, second.start, second.end),
                text[second.end : end],
            )

        if number <= 10:
            return None
        best = composed(number, text, breaks, self._forms, sorted(self._bases), self._alphabet)
        return built(best, 0, len(text)) if best else None


def _with_plurals(parses: Mapping[Word, Parse]) -> dict[Word, Parse]:
    """An ending that makes twenty of ten is no word for ten when it makes forty of four."""
    plurals = {
        word.text[d if construction.kind == Kind.HALFWAY else b :]
        for word, (construction, (_, b, _, d), _) in parses.items()
        if word.votes
        and (construction.kind, construction.silent)
        in ((Kind.PRODUCT, Silent.OTHER), (Kind.HALFWAY, Silent.NEITHER))
    }
    revised = dict(parses)
    for word, (construction, (a, b, c, d), chance) in parses.items():
        tens = construction.kind == Kind.PRODUCT and not construction.head_first
        if tens and b == c < d == len(word.text) and word.text[c:] in plurals:
            revised[word] = Parse(construction._replace(silent=Silent.HEAD), (a, b, d, d), chance)
    return revised


def _without_one(factor: Tree) -> Tree:
    """Nobody says "two one ten": once it is multiplied, the word for ten is one morph."""
    formula = factor.formula
    if isinstance(formula, Operation) and not is_compound(formula) and formula.value < 100:
        return Tree.atom(formula.value, factor.text, factor.chance)
    return factor


def _is_base(part: Tree, whole: Tree) -> bool:
    return part.formula is not whole.formula and part.formula.value == whole.formula.value


def _joined(
    construction: Construction,
    before: str,
    first: Tree,
    between: str,
    second: Tree,
    after: str,
    chance: float = 1.0,
) -> Tree:
    adds = construction.kind in (Kind.SUM, Kind.TOWARDS)
    outer = Role.LINK if adds else Role.AFFIX
    inner = Role.MINUS if construction.kind == Kind.DIFFERENCE else outer
    pieces = (
        Piece(before, None, outer),
        *first.pieces,
        Piece(between, None, inner),
        *second.pieces,
        Piece(after, None, outer),
    )
    formula = construction.formula(*construction.spoken(first.formula, second.formula))
    chance *= first.chance * second.chance
    return Tree(tuple([piece for piece in pieces if piece.text]), formula, chance)
