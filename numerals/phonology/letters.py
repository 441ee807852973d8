"""Written text as letters, for segmenting spelling rather than sounds."""

import unicodedata

from numerals.text import nfc


def letters(text: str) -> tuple[str, ...]:
    """Each character with the accents on it, and without spaces."""
    found: list[str] = []
    for character in "".join(nfc(text).split()):
        if found and not character.isascii() and unicodedata.combining(character) >= 200:
            found[-1] += character
        else:
            found.append(character)
    return tuple(found)
