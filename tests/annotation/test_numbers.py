import pytest
from hypothesis import given
from hypothesis import strategies as st

from numerals.annotation.numbers import (
    NumberRanges,
    english_gloss,
    english_name,
    labelled_number,
    range_text,
    read_number,
    runs_of,
)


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


@pytest.mark.parametrize(("number", "labels"), [
    (1000, ["1.000", "1,000", "1 000", "1\u202f000", "1'000", "1’000", "1_000", "1,000.00",
            "1.000,00", "1e3", "10^3", "10³", "a thousand", "ONE THOUSAND", "١٠٠٠", "1 thousand"]),
    (100_000, ["1,00,000", "10,0000", "100.000", "one lakh", "1 lac", "hundred thousand"]),
    (25_000_000, ["2,50,00,000", "two crores fifty lakhs", "2.5 crore", "25.000.000"]),
    (1500, ["fifteen hundred", "one thousand, five hundred", "1500.0", "1500."]),
    (206, ["twohundredsix", "two hundred and six", "TwoHundredAndSix"]),
    (21, ["60_twentyone", "21-twenty-one", "Doe-2020-99-7_twenty_one", "twenty one (feminine)",
          "21 (twenty-one)", "21 twenty-one", "21. twenty one", "#21", "'21", "number 21", "021"]),
    (10**18, ["one quintillion", "1E+18"]),
    (None, ["two three", "hundred hundred", "twenty twenty", "0.500", "1.5", "1.000.00",
            "-1", "1/2", "12_someone", "4_no_one", "3_4", "many", "a", "", "1st",
            "20-30", "5 six"]),
])  # fmt: skip
def test_the_label_of_a_row(number, labels):
    assert {label: labelled_number(label) for label in labels} == dict.fromkeys(labels, number)


@given(st.integers(0, 10**18))
def test_a_name_and_its_grouped_digits_read_back(number):
    name = english_name(number)
    for label in (name, name.replace(" ", ""), f"{number:,}", f"{number:,}".replace(",", ".")):
        assert read_number(label) == number


def test_the_gloss_of_a_morpheme_has_no_multiplier():
    glosses = [english_gloss(number) for number in (1, 21, 100, 200, 10**5, 10**9)]
    assert glosses == ["one", "twenty_one", "hundred", "two_hundred", "lakh", "billion"]
