from dataclasses import replace

from numerals.annotation import Annotation, Level
from numerals.annotation.analysis import Analysis, Entry
from numerals.annotation.formula import Term
from numerals.grammar import Grammar
from numerals.learning.alternatives import other_cuts
from numerals.learning.review import review_ranks

VALUES = {"p a": 1, "t i": 2, "k u m": 10, "s o l": 20, "n a": None}


def grammar_of(*words):
    """From (TOKENS, confidence); the user's rows have a confidence of 1."""
    entries, analyses = [], []
    for tokens, confidence in words:
        morphs = tokens.split(" + ")
        cognates = " ".join(str(list(VALUES).index(morph) + 1) for morph in morphs)
        word = Annotation.parse(tokens, cognates, cognates)
        values = tuple(VALUES[morph] for morph in morphs)
        number = sum(filter(None, values))
        known = word if confidence == 1 else None
        entries.append(Entry(word.sounds(Level.SURFACE), number, known=known))
        analyses.append(Analysis(word, values, Term(number), confidence))
    return Grammar(tuple(entries), tuple(analyses))


SERIES = [("k u m + p a", 0.4), ("k u m", 0.45), ("p a", 0.5), ("s o l + t i", 0.7)]


def test_a_doubt_is_not_asked_about_twice_while_another_waits():
    assert review_ranks(grammar_of(*SERIES)) == [1, 3, 4, 2]


def test_the_order_of_the_rows_has_no_say():
    assert review_ranks(grammar_of(*SERIES[::-1]))[::-1] == review_ranks(grammar_of(*SERIES))


def test_the_users_rows_and_predicted_ones_have_no_rank():
    grammar = grammar_of(("k u m + t i", 1), *SERIES[::3], ("s o l", 0.1))
    entries = (*grammar.entries[:3], replace(grammar.entries[3], predicted=True))
    assert review_ranks(Grammar(entries, grammar.analyses)) == [None, 1, 2, None]


def test_a_linker_may_join_either_neighbour():
    grammar = grammar_of(("k u m + n a + t i", 0.5), ("k u m", 0.9), ("t i", 0.9))
    offered = other_cuts(grammar, grammar.entries[0], grammar.analyses[0], 6)
    assert {(3,), (5,)} <= set(offered) and (3, 5) not in offered
    assert len(set(offered)) == 6
