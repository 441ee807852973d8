import unicodedata

import pytest

import numerals

GIVEN = [*range(1, 31), *range(40, 100, 10)]


def test_new_numbers_are_said_and_read(language):
    grammar, words = language
    assert {number: grammar.say(number) for number in words} == words
    assert [grammar.read(word) for word in words.values()] == list(words)


def test_a_said_word_is_analysed(language):
    grammar, words = language
    for number in words:
        entry, analysis = grammar.word(number)
        assert analysis.formula.value == number and entry.predicted
        assert analysis.annotation.sounds(numerals.Level.SURFACE) == entry.sounds
        assert tuple(filter(None, analysis.values)) == analysis.formula.parts


def test_what_many_words_show_is_sure(with_and):
    said = with_and.spellout(2345)
    assert said.form == "dural yulk, siv zon ja kantofasi-pelu"
    assert (str(said.formula), said.attested) == ("2*1000+3*100+4*10+5", False)
    assert said.confidence > 0.95 and with_and.spellout(21).confidence == 1


@pytest.mark.parametrize("number", [0, -3, 10**6, 10**18])
def test_a_number_without_a_word_or_a_base_is_declined(with_and, number):
    assert with_and.say(number) is with_and.spellout(number) is with_and.word(number) is None


def test_what_no_word_shows_is_doubtful(learned, regular):
    grammar = learned({number: regular[number] for number in GIVEN} | {100: "zon"})
    assert grammar.spellout(57).confidence == pytest.approx(0.81, abs=0.01)
    assert max(grammar.spellout(number).confidence for number in (101, 200, 345)) < 0.5


@pytest.mark.parametrize(
    "word",
    [
        *("", " ", "ja", "banana", "zon zon", "mek mek", "dural yulk yulk", "mek zon ja"),
        *("siv-duralfasi", "siv zon, dural zon", "dural yulk, siv yulk", "fasi-fasi"),
        *("duralfasi zon", "mek zon ja sivv", "mek " * 5000),
    ],
    ids=lambda word: word[:30],
)
def test_what_is_no_numeral_is_not_read(with_and, word):
    assert with_and.read(word) is with_and.reading(word) is None


def test_case_spacing_and_normalisation_do_not_matter(learned, regular):
    grammar = learned({number: regular[number].replace("e", "é") for number in GIVEN})
    assert grammar.read(unicodedata.normalize("NFD", " PÉLUFASI-ja  Mék")) == 51


def test_a_linker_out_of_place_is_read_with_doubt(with_and):
    odd, usual = (with_and.reading(f"dural yulk{link}pelu") for link in (", ", " ja "))
    assert odd.number == usual.number == 2005 and odd.confidence < 0.5 < usual.confidence


def test_variants_are_read_and_the_first_is_said(learned, regular):
    grammar = learned([*regular.items(), (20, "hoge")])
    assert (grammar.say(20), grammar.read("hoge")) == (regular[20], 20)


def test_a_capitalised_list_is_continued(learned, regular):
    grammar = learned({number: regular[number].capitalize() for number in GIVEN})
    assert grammar.say(57) == regular[57].capitalize()


def test_a_word_is_learned_from_inside_longer_ones(learned, regular):
    words = regular | {100: "zon", 200: "dural zon", 300: "siv zon"}
    words |= {n: f"{words[n - n % 100]} {regular[n % 100]}" for n in (101, 245, 362)}
    said = learned(words | {517: f"kulumba {regular[17]}"}).spellout(523)
    assert said.form == f"kulumba {regular[23]}" and said.confidence < 0.9


def test_hundreds_do_not_go_on_to_thousands(learned, regular):
    assert learned(regular | {100: "zon", 200: "dural zon"}).say(4500) is None


def test_a_letter_that_follows_only_twenty_stays_with_it(learned, regular):
    words = {n: word.replace(" ja ", "t" if n // 10 == 2 else "") for n, word in regular.items()}
    grammar = learned({number: words[number] for number in [*GIVEN, 57]})
    assert (grammar.say(32), grammar.say(68)) == (words[32], words[68])


def test_a_slip_in_one_word_does_not_spread(learned, regular):
    words = {number: regular[number] for number in range(1, 61)} | {23: "duralfasi jo siv"}
    assert learned(words).say(73) == regular[73]


def test_spelling_and_sounds_each_follow_their_own_rules(regular, table):
    def sounds(number):
        return " ".join(regular[number].replace(" ja ", "ə")).replace("s h", "ʃʷ")

    rows = [{"NUMBER": n, "FORM": regular[n], "TOKENS": sounds(n)} for n in GIVEN]
    [grammar] = numerals.learn(table(rows)).values()
    assert (grammar.say(66), " ".join(grammar.sounds(66))) == (regular[66], sounds(66))
    assert grammar.read(sounds(66)) == 66


def test_unrelated_words_make_no_rules(learned):
    grammar = learned({1: "mek", 2: "dural", 3: "siv"})
    assert (grammar.say(4), grammar.read("siv"), grammar.description.rules) == (None, 3, ())


@pytest.mark.parametrize(("link", "guess"), [("{}und{}", "zon{}"), ("{}-en-{}", "zon {}")])
def test_hundreds_are_guessed_to_come_first_even_where_units_do(learned, regular, link, guess):
    words = {n: regular[n] for n in (*range(1, 10), *range(10, 100, 10))}
    words |= {n: link.format(words[n % 10], words[n - n % 10]) for n in range(11, 100) if n % 10}
    said = learned(words | {100: "zon"}).spellout(124)
    assert said.form == guess.format(words[24]) and said.confidence < 0.5


def test_four_teens_show_a_bound_form_of_ten(learned, regular):
    words = {n: regular[n] for n in range(1, 11)} | {11: "sebolas"}
    grammar = learned(
        words | {n: f"{regular[n - 10]} bolas" for n in (12, 13, 14)} | {10: "sepolu"}
    )
    assert grammar.say(17) == "tabin bolas"
    assert [rule.pattern for rule in grammar.description.rules] == ['UNIT + " bolas"']


def test_tens_may_lose_most_of_themselves_before_a_unit(learned, regular):
    tens = {10 * n: f"{regular[n]}-hopaling" for n in range(2, 10)}
    sums = {20 + n: f"{regular[2]}-{regular[n]}" for n in range(1, 10)}
    assert learned({n: regular[n] for n in range(1, 20)} | tens | sums).say(57) == "pelu-tabin"


def test_an_irregular_hundred_is_learned_from_inside_thousands(learned, regular):
    words = regular | {100: "zon", 1000: "yulk", 2000: "dural yulk", 3000: "siv yulk"}
    words |= {100 * n: f"{regular[n]} zon" for n in (3, 4, 6)}
    words |= {n: f"{words[n - n % 100]} {regular[n % 100]}" for n in (101, 345, 462)}
    words |= {n: f"{words[n - n % 1000]} {words[n % 1000]}" for n in (1345, 2462, 3101)}
    grammar = learned(words | {2517: f"dural yulk pelunto {regular[17]}"})
    assert grammar.say(523) == f"pelunto {regular[23]}"
    assert grammar.description.rules[-1].conditions == ()


def test_what_a_slip_in_one_word_suggests_is_not_sure(regular):
    words = {number: regular[number] for number in range(1, 100)} | {100: "zon"}
    words |= {100 + rest: f"zon {regular[rest]}" for rest in (1, 2, *range(4, 12), 21, 23, 45)}
    words[123] = words[123][:-1]
    (grammar,) = numerals.learn(words.items()).values()
    assert grammar.spellout(143).confidence < 0.9 < grammar.spellout(144).confidence


def test_a_word_typed_for_two_numbers_teaches_no_rule(regular):
    words = {n: word for n, word in regular.items() if n <= 30 or not n % 10} | {24: regular[25]}
    (grammar,) = numerals.learn(list(words.items())).values()
    assert (grammar.say(34), grammar.read(regular[25])) == (regular[34], 25)
