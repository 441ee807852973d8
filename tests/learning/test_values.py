"""The arithmetic of annotated words."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerals.annotation import Annotation
from numerals.annotation.formula import Term
from numerals.annotation.formula_text import formula_value, read_formula
from numerals.learning.bracketing import Bracketer, Device
from numerals.learning.values import interpret

DIGITS = {n: f"d{n}" for n in range(1, 10)}


def glossed(glosses):
    return Annotation.parse(" + ".join("a" for _ in glosses.split()), "", glosses)


def solved(words, declared=None, stated=None):
    formulas = {number: read_formula(text) for number, text in (stated or {}).items()}
    found = interpret([(n, glossed(w), formulas.get(n)) for n, w in words.items()], declared)
    return found, dict(zip(words, found.sums, strict=True))


def formulas(words, *numbers, **options):
    sums = solved(words, **options)[1]
    assert [number for number, one in sums.items() if not one.adds_up] == []
    return [str(sums[number].formula) for number in numbers]


def counting(tens, unit="{tens} and {unit}"):
    words = dict(DIGITS)
    for number, word in tens.items():
        words[number] = word
        words |= {number + n: unit.format(tens=word, unit=digit) for n, digit in DIGITS.items()}
    return words


DECIMAL = counting({10: "X"} | {10 * n: f"d{n} X" for n in range(2, 10)})
PLURAL = counting(
    {10: "X", 20: "X PL"} | {10 * n: f"d{n} PL" for n in range(3, 10)}, "{unit} and {tens}"
)


def large(number, small):
    for base, name in ((10**9, "G"), (10**6, "M"), (1000, "K"), (100, "H")):
        if number >= base:
            rest = f" {large(number % base, small)}" if number % base else ""
            return f"{large(number // base, small)} {name}{rest}"
    return small[number]


@pytest.mark.parametrize(
    ("number", "terms", "devices", "text"),
    [
        (99, (4, 20, 10, 9), [], "4*20+10+9"),
        (70, (5, 2, 10), [], "(5+2)*10"),
        (28, (2, 3, 10), [], None),
        (28, (2, 3, 10), [Device.SUBTRACTION], "-2+3*10"),
        (45, (5, 10, 20, 3), [Device.SUBTRACTION], "-5+(-10+20*3)"),
        (45, (5, 4), [Device.TENS], "5+4*[10]"),
        (47, (2, 3), [Device.TENS, Device.SUBTRACTION], None),
    ],
)
def test_terms_are_bracketed_in_the_plainest_way(number, terms, devices, text):
    found = Bracketer(frozenset(devices)).best(terms, number)
    assert (found and str(found.formula)) == text


def test_a_plural_implies_its_ten():
    assert formulas(PLURAL, 20, 40, 44) == ["10*[2]", "4*[10]", "4+4*[10]"]
    assert solved(PLURAL)[0].roles == {"and": "LINK", "PL": "AFFIX"}


def test_a_ten_that_is_marked_twice_is_no_subtraction():
    words = counting({10: "ten", 20: "XX", 30: "XXX"}) | {14: "d4 teen", 15: "d5 teen ten"}
    assert formulas(words, 14, 15) == ["4+10", "5+10"]


def test_minus_has_no_value():
    words = counting({10: "X", 20: "XX", 30: "XXX"}) | {19: "less XX", 29: "less XXX"}
    assert formulas(words, 19, 29) == ["-[1]+20", "-[1]+30"]
    assert solved(words)[0].roles["less"] == "MINUS"


@pytest.mark.parametrize(
    ("half", "score", "fifty"),
    [("h", " s", "(-1/2+3)*20"), ("half", "", "(-1/2+3)*[20]")],
)
def test_half_scores(half, score, fifty):
    tens = {10 * n: f"t{n}" for n in range(1, 5)}
    tens |= {10 * n: f"{half} " * (n % 2) + f"d{(n + 1) // 2}{score}" for n in range(5, 10)}
    assert formulas(counting(tens, "{unit} and {tens}"), 50) == [fifty]


def test_a_half_that_is_taken_away_makes_no_minus_of_its_neighbours():
    word = Annotation.parse("h + t + s", "1 2 3", "half three end")
    assert interpret([(50, word, read_formula("(-1/2+3)*[20]"))]).roles == {3: "LINK"}


def test_half_a_hundred():
    words = counting({10: "X", 50: "half hundred"})
    assert formulas(words, 50, 55) == ["1/2*100", "1/2*100+5"]
    assert solved(words)[0].values["half"] == Fraction(1, 2)


def test_one_word_shows_no_half():
    found = interpret([(11, glossed("ten and two"), None)])
    assert Fraction(1, 2) not in found.values.values()


def test_overcounting():
    words = counting({10: "X"}) | {20: "d2 X", 30: "d3 X"}
    words |= {20 + n: f"{digit} towards d3 X" for n, digit in DIGITS.items()}
    assert formulas(words, 25, 29) == ["5+3*10-[10]", "9+3*10-[10]"]


def test_words_are_grouped_as_the_smaller_words_are():
    words = DIGITS | {10: "X", 15: "d5 X", 16: "d1 on d5 X", 20: "XX", 36: "d1 on d5 X on XX"}
    formula = solved(words)[1][36].formula
    assert (formula.head.value, formula.other.head.value) == (20, 15)


@pytest.mark.parametrize(
    ("small", "text"),
    [
        (DECIMAL, "(2*100+1)*1000000000+(3*100+4*10+5)*1000+6*100+7*10+8"),
        (PLURAL, "(2*100+1)*1000000000+(3*100+5+4*[10])*1000+6*100+8+7*[10]"),
    ],
)
def test_large_words_go_down_to_single_morphemes(small, text):
    numbers = (100, 1000, 10**9, 201_000_345_678)
    assert formulas(small | {n: large(n, small) for n in numbers}, numbers[-1]) == [text]


def test_a_zero_inside_a_word_is_a_linker():
    words = DECIMAL | {0: "nil", 100: "d1 H", 101: "d1 H nil d1"}
    assert formulas(words, 0, 101) == ["0", "1*100+1"]


@pytest.mark.parametrize("word", ["d4 X and d7", "d7", "X and d7", "d3 d7"])
def test_a_word_that_does_not_add_up_is_opaque(word):
    sums = solved(DECIMAL | {37: word})[1]
    assert [number for number, one in sums.items() if not one.adds_up] == [37]
    assert sums[37].formula == Term(37)


def test_a_prefix_of_all_digits_has_no_value():
    words = counting({10: "X"} | {10 * n: f"ty d{n}" for n in range(2, 10)})
    assert formulas(words | {n: f"CL {d}" for n, d in DIGITS.items()}, 2, 34) == ["2", "10*3+4"]


def test_declared_values_are_law_and_hints_are_not():
    words = counting({10: "X"} | {10 * n: f"d{n} ty" for n in range(2, 10)})
    assert formulas(words, 40) == ["4*10"]
    assert formulas(words, 40, declared={"ty": None}) == ["4*[10]"]
    annotated = [(number, glossed(word), None) for number, word in words.items()]
    assert interpret(annotated, hints={"ty": 7}).values["ty"] == 10


def test_hints_settle_a_lone_word():
    word = Annotation.parse("a + b + c", "1 2 3")
    [(formula, values, _)] = interpret([(23, word, None)], hints={1: 3, 2: 2}).sums
    assert (str(formula), values) == ("3+2*10", (3, 2, 10))


def test_a_formula_of_the_user_stays_and_spreads():
    words = counting({10: "X"} | {10 * n: f"d{n} ty" for n in range(2, 10)})
    assert formulas(words, 40, 75, stated={40: "4*[10]"}) == ["4*[10]", "7*[10]+5"]
    assert formulas(words, 40, 75, stated={40: "40"}) == ["40", "7*10+5"]
    assert formulas(words, 40, stated={40: "5*10"}) == ["4*10"]


def test_bound_forms_without_labels_are_known_by_their_sounds():
    rows = {3: "k i t o", 4: "s a m u", 10: "l u n a", 30: "k i t + l u n", 40: "s a m + l u n"}
    found = interpret([(number, Annotation.parse(word), None) for number, word in rows.items()])
    assert [str(one.formula) for one in found.sums[3:]] == ["3*10", "4*10"]


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 60) | st.integers(0, 10**18),
            st.lists(
                st.sampled_from(["a", "b", "two", "ten", "half", "hundred"]), min_size=1, max_size=5
            ),
            st.sampled_from(["", "0", "10+1+0", "1/2*100", "4*[10]", "[20]"]),
        ),
        max_size=8,
    )
)
def test_any_words_get_a_formula_of_their_number(rows):
    found = interpret([(n, glossed(" ".join(w)), read_formula(text)) for n, w, text in rows])
    for (number, word, _), (formula, values, _) in zip(rows, found.sums, strict=True):
        assert formula.value == formula_value(str(formula)) == number
        assert len(values) == len(word)
        assert tuple(value for value in values if value is not None) == formula.parts


def test_the_glosses_of_a_draft_keep_their_morphemes_without_a_value():
    words = counting({10: "X", 20: "d2 AFFIX", 30: "d3 AFFIX"}, "{tens} {unit}")
    words = {n: word for n, word in words.items() if n < 11 or n % 10 < 8} | {9: "d1 MINUS"}
    assert formulas(words, 9, 21, 30) == ["-1+[10]", "2*[10]+1", "3*[10]"]


def test_minus_is_the_same_in_large_words():
    small = DECIMAL | {10 * n - 1: f"less d{n} X" for n in range(2, 10)}
    words = small | {n: large(n, small) for n in (100, *range(119, 1000, 30)) if n % 100 != 99}
    assert formulas(words, 29, 119) == ["-[1]+3*10", "1*100+(-[1]+2*10)"]
