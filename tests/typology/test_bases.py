import pytest

from numerals.typology.bases import classify
from numerals.typology.describe import describe

DIGITS = [str(number) for number in range(1, 11)]
TEENS = [f"10+{unit}" for unit in range(1, 10)]
TENS = [f"{factor}*10" for factor in range(2, 10)]
DECIMAL = [*DIGITS, *TEENS, *TENS]
FRENCH = [*DIGITS, *TEENS, "20", "30", "40", "50", "60", "60+10", "4*20", "4*20+10"]
DANISH = [*DIGITS, *TEENS, "20", "3*10", "40", "3*[20]", "4*[20]"]
DANISH += [f"(-1/2+{score})*[20]" for score in (3, 4, 5)]
POINTS = ["kegi", "lapo", "ruse", "mala", "sudo", "wara", "bitsho", "noae", "ropun", "pesti"]
POINTS += ["kalim", "tuzo", "yame", "gufu"]


@pytest.mark.parametrize(
    ("formulas", "bases"),
    [
        (DECIMAL, (10,)),
        (FRENCH, (10, 20)),
        (DANISH, (10, 20)),
        ([*DIGITS, *TEENS, "20", "20+1", "20+9", "30", "30+1", "30+2"], (10,)),
        ([*DIGITS[:5], "5+1", "5+2", "10", "10+1", "10+4", "15", "15+1", "2*20"], (5, 20)),
        ([*DIGITS[:5], "2*3", "2*3+1", "2*4", "3*3", "10", *TEENS, *TENS], (10,)),
        ([*DECIMAL, "100", "2*100", "1000", "10*1000", "2*10*1000", "100*1000"], (10, 100, 1000)),
        ([*DECIMAL, "100", "1000", "1*10000", "10*10000"], (10, 100, 1000, 10000)),
        ([*DECIMAL, "100", "1000", "10*1000", "100000", "2*100000"], (10, 100, 1000, 100000)),
        ([*DIGITS[:6], "6+1", "6+2", "2*6", "3*6", "36", "2*36"], (6, 36)),
        (["1", "2", "2+1", "2+2", "2+2+1"], (2,)),
        ([*DIGITS, "11", "12"], ()),
    ],
)
def test_the_bases_are_the_numbers_that_others_are_built_on(stated, formulas, bases):
    assert stated(*formulas).bases == bases


def test_one_score_leaves_a_system_decimal_and_five_make_it_vigesimal(stated):
    assert classify(stated(*FRENCH)).name == "decimal"
    assert classify(stated(*DANISH)).name == "vigesimal"


@pytest.mark.parametrize("highest", [10, 14])
def test_unrelated_words_have_no_known_base(table, highest):
    (found,) = describe(table(dict(enumerate(POINTS[:highest], 1))))
    assert (found.base, found.confidence, found.bases) == ("unknown", 0, ())
    assert found.evidence["base"].words == ()


def test_points_that_return_on_the_other_side_are_a_body_tally(table):
    words = [*POINTS[:12], *(f"{point} vexo" for point in POINTS[10::-1])]
    (found,) = describe(table(dict(enumerate(words, 1))))
    assert found.base == "body-tally"
    assert {"6 wara", "18 wara vexo"} <= set(found.evidence["base"].words)
    assert (found.bases, found.operations, found.order) == ((), (), "not attested")


def test_counting_back_from_twenty_is_no_tally(table, regular):
    words = {n: regular[n] for n in range(1, 17)} | {20: "hoge"}
    words |= {20 - n: f"{regular[n]} de hoge" for n in (1, 2, 3)}
    assert describe(table(words))["list"].base == "decimal"


def test_published_tallies_are_not_decimal(shared_data):
    lists = "barlowpacific-erav1244-1,barlowpacific-huli1244-1,numerals-west2599-1"
    found = describe(shared_data / "numeralbank", languages=lists)
    assert {features.base for features in found} <= {"unknown", "body-tally"}


def test_a_simple_variant_makes_no_point_of_a_difference(shared_data):
    (found,) = describe(shared_data / "numeralbank", languages="numerals-rajp1235-1")
    assert found.base == "vigesimal"


def test_words_for_its_powers_show_a_base(stated):
    found = classify(stated(*DIGITS[:6], "36", "216", "1296"))
    assert (found.name, found.confidence) == ("senary", 0.75)
    assert classify(stated(*map(str, range(1, 100)), "216", "1296")).name == "unknown"
