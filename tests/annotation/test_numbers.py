import pytest
from hypothesis import given
from hypothesis import strategies as st

from numerals.annotation.numbers import NumberRanges, range_text, read_number, runs_of


@pytest.mark.parametrize(
    ("text", "number"),
    [("1E+12", 10**12), ("2,1E+01", 21), ("1.23457E+11", None), ("1.5E+00", None), ("9E+19", None)],
)
def test_a_spreadsheets_exponent_is_read_if_it_is_exact(text, number):
    assert read_number(text) == number


@given(st.sets(st.integers(0, 30), min_size=1))
def test_runs_read_back_as_their_numbers(numbers):
    ranges = NumberRanges.parse(",".join(map(range_text, runs_of(sorted(numbers)))))
    assert {number for number in range(40) if number in ranges} == numbers
