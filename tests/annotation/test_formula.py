import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from numerals.annotation.formula import HALF, Operation, Term, overcounts
from numerals.annotation.formula_text import formula_value, read_formula

THIRTY = Operation("*", Term(10), Term(3), head_first=False)

formulas = st.recursive(
    st.builds(Term, st.integers(1, 20) | st.just(HALF), st.booleans()),
    lambda parts: st.builds(Operation, st.sampled_from("+-*"), parts, parts, st.booleans()),
)


@pytest.mark.parametrize(
    ("formula", "text", "parts"),
    [
        (Operation("+", THIRTY, Term(1), head_first=False), "1+3*10", (1, 3, 10)),
        (Operation("-", Term(20), Term(1), head_first=False), "-1+20", (1, 20)),
        (Operation("*", Term(10, spoken=False), Term(4), head_first=False), "4*[10]", (4,)),
        (Operation("*", Term(10), Operation("+", Term(5), Term(2))), "10*(5+2)", (10, 5, 2)),
    ],
)
def test_a_formula_prints_in_the_order_spoken(formula, text, parts):
    assert (str(formula), formula.parts) == (text, parts)


@given(formulas)
def test_the_text_of_a_formula_has_its_value(formula):
    assert eval(str(formula).replace("[", "").replace("]", "")) == formula.value


@pytest.mark.parametrize(
    ("text", "value", "parts"),
    [
        ("(-1/2+3)*[20]", 50, (HALF, 3)),
        ("1/2*100", 50, (HALF, 100)),
        ("100*1/2+1", 51, (100, HALF, 1)),
    ],
)
def test_halves_read_back_and_give_whole_numbers(text, value, parts):
    formula = read_formula(text)
    assert (str(formula), formula.value, formula.parts) == (text, value, parts)
    assert type(formula.value) is int


def test_overcounting_is_recognised():
    assert overcounts(read_formula("(30-[10])+9"))


@pytest.mark.parametrize(
    ("text", "head"),
    [("20+10+1", 20), ("100+1+20", 100), ("1000+100+20+1", 1000), ("1000*2*100", 1000)],
)
def test_a_chain_is_grouped_under_its_largest_number(text, head):
    assert read_formula(text).head == Term(head)


def test_formulas_need_no_heavy_imports():
    code = "import sys, numerals.annotation.formula; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@given(formulas)
def test_a_printed_formula_reads_back_to_its_value(formula):
    assert formula_value(str(formula)) == formula.value
    if tree := read_formula(str(formula)):
        assert (tree.value, tree.parts) == (formula.value, formula.parts)


@pytest.mark.parametrize("text", ["", "2**3", "1/0", "[1,2]", "(1", "ten", "1 2"])
def test_what_is_no_formula(text):
    assert formula_value(text) is read_formula(text) is None
