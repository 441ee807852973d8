import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from numerals.mbl.inflection.edits import Transformation
from numerals.mbl.inflection.notation import parse


def between(word, form):
    return Transformation.between(parse(word, "spelling"), parse(form, "spelling"))


def applied(change, word):
    form = change.apply(parse(word, "spelling"))
    return form and "".join(form.segments)


@pytest.mark.parametrize(
    ("word", "form", "label", "other", "expected"),
    [
        ("Mann", "Männer", "a>ä, +er", "Landhaus", "landhäuser"),
        ("Apfel", "Äpfel", "a>ä@1", "Stammvater", "stammväter"),
        ("maat", "maten", "aa>a, +en", "aak", "aken"),
        ("beek", "beken", "ee>e, +en", "bel", None),
        ("stop", "stopped", "+(double)ed", "hum", "hummed"),
        ("museum", "musea", "-um>a", "datum", "data"),
        ("geben", "gegeben", "ge+", "lesen", "gelesen"),
        ("machen", "gemacht", "ge+, -en>t", "sagen", "gesagt"),
        ("sing", "sang", "i>a", "signal", None),
        ("stop", "stopped", "+(double)ed", "go", None),
        ("kiti", "viti", "k>v-", "kikombe", "vikombe"),
        ("mtu", "watu", "m>wa-", "mpishi", "wapishi"),
        ("mtu", "watu", "m>wa-", "kamba", None),
        ("cut", "cut", "no change", "put", "put"),
    ],
)
def test_a_transformation_carries_over(word, form, label, other, expected):
    change = between(word, form)
    assert change.describe("") == label
    assert applied(change, other) == expected


@settings(max_examples=500)
@given(*[st.text("aeitkn", min_size=1, max_size=7)] * 2)
def test_a_transformation_gives_back_its_own_form(word, form):
    assert applied(between(word, form), word) == form
