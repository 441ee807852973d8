"""Invented languages that count to a million, each with some difficulty of real ones."""

import random
from functools import cache

import pytest

import numerals

UNITS = ["", "mek", "dural", "siv", "kanto", "pelu", "rosh", "tabin", "ogwel", "nuzo"]
_DRAWN = [int(10 ** random.Random(seed).uniform(2, 6)) for seed in range(260)]
GIVEN = sorted(
    {*range(1, 101), *range(200, 1000, 100), *range(1000, 10_001, 1000), 100_000, *_DRAWN[:160]}
)


def small(number):
    tens, unit = divmod(number, 10)
    head = "" if not tens else "fasi" if tens == 1 else f"{UNITS[tens]}fasi"
    return "-".join(filter(None, [head, UNITS[unit]]))


def counting(bases, product, link):
    def say(number):
        base = next((base for base in bases if base <= number), None)
        if not base:
            return small(number)
        factor, rest = divmod(number, base)
        head = product(say(factor), factor, base)
        return head + link(rest) + say(rest) if rest else head

    return say


def _with_plurals(word, factor, base):
    if base == 100:
        return f"{word} zon"
    last = 0 if 10 < factor % 100 < 20 else factor % 10
    return f"{word}a yulka" if last == 1 else f"{word} {'yulki' if 1 < last < 5 else 'yulk'}"


def _with_agreement(word, _, base):
    return f"{word}zonos" if base == 100 else f"{word.replace('zonos', 'zonas')} yulk"


_NAMES = {100: "zon", 1000: "yulk", 10_000: "wambe", 100_000: "lixa"}
LANGUAGES = {
    "and": counting(
        (1000, 100), lambda w, _, b: f"{w} {_NAMES[b]}", lambda r: " ja " if r < 100 else ", "
    ),
    "unspaced myriads": counting((10_000, 1000, 100), lambda w, _, b: w + _NAMES[b], lambda _: ""),
    "lakhs": counting((100_000, 1000, 100), lambda w, _, b: f"{w} {_NAMES[b]}", lambda _: " "),
    "plurals": counting((1000, 100), _with_plurals, lambda _: " "),
    "agreement": counting((1000, 100), _with_agreement, lambda _: " "),
}


@cache
def _learned(name):
    [grammar] = numerals.learn([(n, LANGUAGES[name](n)) for n in GIVEN]).values()
    return grammar, {n: LANGUAGES[name](n) for n in _DRAWN[160:] if n not in GIVEN}


@pytest.fixture(params=LANGUAGES)
def language(request):
    """A grammar, and words that it was not given."""
    return _learned(request.param)


@pytest.fixture
def with_and():
    return _learned("and")[0]


@pytest.fixture
def learned():
    return lambda words: numerals.learn(words)["Unnamed"]
