"""Learning one language: from its words, and what the user has fixed, to a grammar."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from functools import partial
from itertools import chain, islice, product

from numerals.annotation import Level, Sounds
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula import Value
from numerals.annotation.numbers import is_round
from numerals.grammar import Grammar
from numerals.learning.affixes import with_affixes
from numerals.learning.assembling import MOST_SOURCES, Assembler
from numerals.learning.copying import Alphabet
from numerals.learning.corrections import corrected, following_precedents
from numerals.learning.doubt import signs_of_doubt
from numerals.learning.evidence import Candidates
from numerals.learning.given import Given, users_trees, with_declared
from numerals.learning.morphemes import Lexicon
from numerals.learning.network import Priors, fitted_priors
from numerals.learning.parsing import parse
from numerals.learning.trees import Tree, Word
from numerals.learning.values import Declared, interpret

# A word that the user annotated counts as this many.
_USERS_VOTES = 3.0
# Further words for one number are composed from the parts of the others.
_MOST_VARIANTS = 12
_LONGEST_LINKER = 5


class LearnedGrammar(Grammar):
    def parse(self, sounds: Sounds, number: int, breaks: frozenset[int] = frozenset()) -> Analysis:
        """Analyse a further word, which is no evidence itself. New morphemes get new IDs."""
        pairs = zip(self.entries, self.analyses, strict=True)
        entries = [replace(entry, drafted=analysis.annotation) for entry, analysis in pairs]
        return analyse([*entries, Entry(sounds, number, breaks, predicted=True)]).analyses[-1]


def analyse(
    entries: Sequence[Entry],
    *,
    declared: Declared | None = None,
    reserved: Set[int] = frozenset(),
    priors: Priors | None = None,
) -> LearnedGrammar:
    """Analyse the words of one language together. The order of the entries has no say.

    `declared` fixes the values of morphemes, by ID or gloss. No new
    morpheme gets one of the `reserved` IDs.
    """
    if not entries:
        return LearnedGrammar((), ())
    priors = priors or fitted_priors()
    alphabet = alphabet_of(entries)
    unguided, hinting = {}, {}
    words = words_of(entries, alphabet, {})
    if not all(entry.known for entry in entries):
        unguided = dict(zip([w[:2] for w in words], trees_of(words, alphabet, priors), strict=True))
    if not all(entry.known or entry.predicted for entry in entries):
        hinting = {word[:2]: unguided[word[:2]] for word in words if word.votes}
    if given := users_trees(entries, alphabet, declared, hinting):
        words = words_of(entries, alphabet, given)
    relearn = partial(trees_of, alphabet=alphabet, priors=priors)
    trees = corrected(words, unguided, relearn)
    places = {word[:2]: index for index, word in enumerate(words)}
    indices = [places[entry.number, alphabet.encode(entry.sounds)] for entry in entries]
    users = [(known, tree.pieces) for (_, known), tree in given.items()]
    lexicon = Lexicon(words, trees, users, alphabet, priors)
    lexicon.gloss(entries, [trees[index] for index in indices])
    lexicon.number((entry.drafted for entry in entries if entry.drafted), reserved)
    confidences = priors["confidence"].chances(signs_of_doubt(words, trees, alphabet)).tolist()

    def analysis(entry: Entry, index: int) -> Analysis:
        if entry.known:
            tree, word = given[entry.number, entry.known], lexicon.completed(entry.known)
        else:
            tree, word = trees[index], lexicon.annotation(trees[index])
        formula, values = tree.formula, tuple([piece.value for piece in tree.pieces])
        if entry.formula and entry.formula != formula:
            formula, values, _ = interpret([(entry.number, word, entry.formula)]).sums[0]
        return Analysis(word, values, formula, 1.0 if entry.known else confidences[index])

    analyses = list(map(analysis, entries, indices))
    return LearnedGrammar(tuple(entries), tuple(with_declared(entries, analyses, declared or {})))


def alphabet_of(entries: Sequence[Entry]) -> Alphabet:
    for entry in entries:
        entry.check()
    underlying = (entry.known.sounds(Level.UNDERLYING) for entry in entries if entry.known)
    guessed = (entry.sounds for entry in entries if entry.predicted)
    attested = (entry.sounds for entry in entries if not entry.predicted)
    return Alphabet(attested, chain(*guessed, *underlying))


def words_of(entries: Sequence[Entry], alphabet: Alphabet, given: Given) -> list[Word]:
    """Each word once, by number and sounds."""
    grouped = defaultdict(list)
    for entry in entries:
        grouped[entry.number, alphabet.encode(entry.sounds)].append(entry)
    fixed = {(number, tree.text): tree.audible() for (number, _), tree in reversed(given.items())}
    return [
        Word(
            *key,
            frozenset().union(*(entry.breaks for entry in alike)),
            fixed.get(key),
            (_USERS_VOTES if key in fixed else 1.0) * any(not entry.predicted for entry in alike),
            min((entry.formula for entry in alike if entry.formula), key=str, default=None),
        )
        for key, alike in sorted(grouped.items())
    ]


def candidates_of(words: Sequence[Word], alphabet: Alphabet) -> Candidates | None:
    """The numbers to 100 and the round ones show the forms that all others are composed of."""
    variants: Counter[int] = Counter()
    chosen = []
    for word in sorted(words, key=lambda word: (word.number, -word.votes)):
        variants[word.number] += 1
        simple = word.number <= 100 or is_round(word.number)
        if simple and variants[word.number] <= _MOST_VARIANTS:
            chosen.append(word)
    forms: dict[Value, dict[str, None]] = defaultdict(dict)
    for word in chosen:
        if word.votes:
            forms[word.number][word.text] = None
    for tree in (word.fixed for word in words if word.fixed):
        edges = tree.edges
        for part, first, last in tree.constituents():
            forms[part.value][tree.text[edges[first] : edges[last + 1]]] = None
    for base in (5, 10, 20):
        forms[base].update(dict.fromkeys(_with_one(base, forms)))
    sources = {value: list(texts)[:MOST_SOURCES] for value, texts in forms.items()}
    return Candidates(chosen, sources, alphabet) if chosen else None


def _with_one(base: int, forms: Mapping[Value, Iterable[str]]) -> list[str]:
    """The words after ten may say it as "one ten", with or without a linker."""
    found: Counter[str] = Counter()
    for one, ten in product(*(islice(forms[number], 2) for number in (1, base))):
        for (first, second), number in product(((one, ten), (ten, one)), range(2, 5)):
            for text in forms[base + number]:
                _, starts, rest = text.partition(first)
                linker, ends, _ = rest.partition(second)
                if starts and ends and len(linker) <= _LONGEST_LINKER:
                    found[first + linker + second] += 1
    return [text for text, count in found.items() if count > 1]


def trees_of(words: Sequence[Word], alphabet: Alphabet, priors: Priors) -> list[Tree]:
    parses = {}
    if candidates := candidates_of(words, alphabet):
        parses = dict(zip(candidates.words, parse(candidates, priors), strict=True))
    trees = following_precedents(words, Assembler(words, parses, alphabet).trees)
    return with_affixes(words, trees, alphabet, priors)
