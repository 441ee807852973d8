import pytest

icu = pytest.importorskip("icu")


def spellout(grammar):
    rules = icu.RuleBasedNumberFormat(grammar.rbnf(), icu.Locale("en"))
    rules.setDefaultRuleSet("%spellout-numbering")
    return rules.format


def test_icu_says_what_the_grammar_says(language):
    grammar, words = language
    numbers = [*words, *range(1, 130), *range(1000, 10**6, 9973), *range(2000, 10**6, 37_000)]
    assert list(map(spellout(grammar), numbers)) == list(map(grammar.say, numbers))
    assert grammar.rbnf().count(";") < 100


def test_exceptions_and_signs_of_the_notation_survive(learned, regular):
    words = regular | {7: "'ta=bin", 100: "zon", 101: "zon mek", 102: "zon dural", 103: "kulu"}
    say = spellout(learned(words | {104: "zon kanto"}))
    assert list(map(say, (7, 103, 105))) == ["'ta\uff1dbin", "kulu", "zon pelu"]


def test_what_is_declined_stays_in_digits(with_and):
    assert list(map(spellout(with_and), (0, 2_000_000))) == ["0", "2,000,000"]


def test_icu_loads_a_base_whose_multiples_are_beyond_it(learned, regular):
    say = spellout(learned(regular | {10**18: "wambe"}))
    assert say(21) == regular[21]


def test_a_number_with_a_declined_part_is_all_in_digits(learned, regular):
    words = {n: regular[n].replace("duralfasi", "winto") for n in range(1, 30)}
    grammar = learned(words | {30: "olbu", 100: "zon", 200: "dural zon", 1000: "yulk"})
    numbers = range(1, 2300)
    assert (grammar.say(139), grammar.say(145)) == ("zon ja olbu ja nuzo", None)
    assert list(map(spellout(grammar), numbers)) == [grammar.say(n) or f"{n:,}" for n in numbers]


def test_a_linker_that_changes_from_some_hundred_on_is_exported(learned, regular):
    words = regular | {100: "zon"} | {100 * n: f"{regular[n]} zon" for n in range(2, 10)}
    for number in range(101, 1000, 35):
        head, rest = number - number % 100, number % 100
        words[number] = words[head] + (" u " if head < 500 else " ") + regular[rest]
    say = spellout(learned(words))
    assert (say(402), say(502)) == ("kanto zon u dural", "pelu zon dural")
