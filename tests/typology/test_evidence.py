from math import log2

import pytest

from numerals.annotation import Language
from numerals.typology.features import features_of
from numerals.typology.measures import description_length

DIGITS = [str(number) for number in range(1, 11)]
SUMS = [f"{ten}+{unit}" for ten in ("10", "2*10", "3*10") for unit in range(1, 10)]
TENS = [f"{factor}*10" for factor in range(2, 10)]


@pytest.fixture
def features(stated):
    return lambda *formulas: features_of(Language("x"), stated(*formulas))


def test_what_a_short_list_cannot_show_is_not_attested(features):
    short, whole = features(*DIGITS, "10+1", "10+2"), features(*DIGITS, *SUMS, *TENS)
    assert (short.has_subtraction, whole.has_subtraction) == ("not attested", "absent")
    assert (short.multiplier_order, whole.multiplier_order) == ("not attested", "multiplier-base")
    assert short.evidence["subtraction"].confidence is None
    assert whole.evidence["subtraction"].words == ("8 8", "9 9", "18 10+8", "19 10+9")


def test_a_feature_cites_the_words_that_show_it(features):
    found = features(*DIGITS, "3+10", "4+10", "-1+2*10", "2*10", "2*10+1", "2*10+2").record()
    assert (found["has_subtraction"], found["subtraction_confidence"]) == ("present", 0.8)
    assert found["subtraction_evidence"] == ("19 -1+2*10",)
    assert found["order_evidence"] == ("13 3+10", "14 4+10", "21 2*10+1", "22 2*10+2")


def test_a_half_is_a_fraction_and_no_subtraction(features):
    assert features(*DIGITS, "(-1/2+3)*[20]").operations == ("multiplication", "fractions")


def test_the_measures_of_a_small_system(features):
    found = features("1", "2", "10", "10+1", "10+2", "20")
    assert (found.lexicon_size, found.irregular, found.irregular_share) == (4, (20,), 1 / 6)
    assert found.mean_morphemes == pytest.approx(8 / 6)
    weights = sum(n**-2 for n in (1, 2, 10, 11, 12, 20))
    assert found.weighted_morphemes == pytest.approx(1 + (11**-2 + 12**-2) / weights)
    # Three states (the start, after ten, the end) and six transitions over four morphemes.
    assert found.description_length == pytest.approx(6 * (2 * log2(3) + 2) + log2(3) + 3)


def test_a_regular_system_has_the_shorter_description():
    regular = [(ten, 10, unit) for ten in range(2, 10) for unit in range(1, 10)]
    capricious = [word if sum(word) % 3 else word[::-1] for word in regular]
    assert description_length(regular) < description_length(capricious) / 2


def test_a_language_without_words_has_every_column(features):
    empty = features().record()
    assert empty.keys() == features("1").record().keys()
    assert (empty["base"], empty["order"], empty["lexicon_size"]) == (
        "unknown",
        "not attested",
        None,
    )


@pytest.mark.parametrize(
    ("north", "east", "read"),
    [("19.4", "260.9", (19.4, -99.1)), ("91", "0", (None, None)), ("nan", "", (None, None))],
)
def test_coordinates_are_degrees_or_nothing(stated, north, east, read):
    found = features_of(Language("x", {"LATITUDE": north, "LONGITUDE": east}), stated("1"))
    assert (found.latitude, found.longitude) == read
