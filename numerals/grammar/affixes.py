"""Affixes without a value: class prefixes, classifiers, and endings of gender or case."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from numerals.annotation import Sounds
from numerals.grammar.sounds import is_tone, is_vowel

OFF = ()

Digit = tuple[int, Sounds]


def find_affixes(digits: Sequence[Digit], forms: Mapping[int, Sequence[Sounds]]) -> dict[Digit, list[tuple[int, bool]]]:
    """For each simple digit, its cuts between prefixes and stem, and between stem and suffixes."""
    compounds = [len(forms[number]) > 1 for number in forms if number > 10]
    parallel = 2 * sum(compounds) > len(compounds)
    prefixes = _shared_beginnings(digits, parallel) or ("c" not in OFF and _class_prefixes(digits)) or set()
    suffixes = _shared_beginnings([(number, form[::-1]) for number, form in digits], parallel)
    cuts = {}
    for number, form in digits:
        size = len(form)
        ends = [size - len(s) for s in suffixes if form[::-1][: len(s)] == s and size - len(s) > 1]
        starts = [len(p) for p in prefixes if form[: len(p)] == p and min(ends, default=size) - len(p) > 1]
        if starts or ends:
            cuts[number, form] = (sorted(starts), sorted(ends))
    return cuts


def _shared_beginnings(digits: Sequence[Digit], parallel: bool) -> set[Sounds]:
    """Beginnings of most digits. One sound counts only if it marks one of two parallel series."""
    having: dict[Sounds, set[int]] = defaultdict(set)
    following: dict[Sounds, set[str]] = defaultdict(set)
    for number, form in digits:
        for size in range(1, len(form) - 1):
            having[form[:size]].add(number)
            following[form[:size]].add(form[size])
    enough = max(4, len({number for number, _ in digits}) / 2)
    found = set()
    for start, numbers in having.items():
        if len(numbers) >= enough and len(following[start]) > 1:
            lacking = {n for n, form in digits if n in numbers and form[: len(start)] != start}
            if (parallel and len(lacking) > 2) or ("m" not in OFF and sum(not is_tone(s) for s in start) > 1 and len(following[start]) > 2):
                found.add(start)
    inner = {
        start[:size] for start in found for size in range(1, len(start))
        if len({n for n, form in digits if form[:size] == start[:size] and form[size : size + 1] != start[size : size + 1]}) > 2
    }
    return found | inner


def _class_prefixes(digits: Sequence[Digit]) -> set[Sounds]:
    """Light first syllables, if several runs of neighbouring digits share one."""
    syllables = {(number, start) for number, form in digits if (start := _light_syllable(form))}
    shared = {start for number, start in syllables if (number + 1, start) in syllables}
    if len(shared) < 2:
        return set()
    rhymes = {start[1:] for start in shared}
    if len(rhymes) == len(shared):
        return set()
    return shared | {start for _, start in syllables if start[1:] in rhymes}


def _light_syllable(form: Sounds) -> Sounds:
    """A consonant, a vowel and any tone, if another syllable follows."""
    if len(form) < 4 or is_vowel(form[0]) or not is_vowel(form[1]):
        return ()
    size = 2 + is_tone(form[2])
    return form[:size] if not is_vowel(form[size]) and any(map(is_vowel, form[size:])) else ()
