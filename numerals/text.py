"""Comparing, naming and counting in text."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def loosely(name: str) -> str:
    """A language's name, without the differences of case and spacing that do not count."""
    return "_".join(unicodedata.normalize("NFKC", name).casefold().rstrip(".").split())


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def only_ascii(text: str) -> str:
    return without_accents(text).encode("ascii", "ignore").decode()


def shifted(text: str, up: bool) -> str:
    """Raised or lowered, as far as Unicode has such characters."""
    return text.translate(_shifts("<super> " if up else "<sub> "))


@cache
def _shifts(mark: str) -> dict[int, str]:
    blocks = (range(0xB2, 0xBA), range(0x2B0, 0x2E5), range(0x1D2C, 0x2100))
    pairs = ((unicodedata.decomposition(chr(c)), chr(c)) for block in blocks for c in block)
    shifts = {int(old[len(mark) :], 16): new for old, new in pairs if old.startswith(mark)}
    return shifts | ({ord("ʔ"): "ˀ", ord("-"): "⁻", ord("ɡ"): "ᶢ"} if "super" in mark else {})


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def first_few(names: Sequence[str], most: int) -> str:
    return ", ".join(names[:most]) + ", …" * (len(names) > most)


def names_in(listed: str | Iterable[str]) -> list[str]:
    """Names given one by one, or as `a,b`."""
    names = listed.split(",") if isinstance(listed, str) else listed
    return [name.strip() for name in names if name.strip()]


def letters(text: str) -> tuple[str, ...]:
    """Each character with the accents on it, and without spaces."""
    found: list[str] = []
    for character in "".join(nfc(text).split()):
        if found and not character.isascii() and unicodedata.combining(character) >= 200:
            found[-1] += character
        else:
            found.append(character)
    return tuple(found)
